// The official clients of MCP and of OpenAI's API, through nginx. Only the model is scripted.

import { exec } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { promisify } from 'node:util'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import OpenAI from 'openai'
import { test as base, expect } from './support'
import { button, region } from './support/controls'
import { HOST } from './support/servers'

/** Only the browser knows that name. */
const reachable = (text) => text.replace(HOST, '127.0.0.1')

/** Does as the latest message says. */
async function answerAsModel(request, response) {
  const { role, content } = (await json(request)).messages.at(-1)
  if (content === 'refuse') return response.writeHead(400).end()
  const send = (delta, finish_reason, usage) =>
    response.write(`data: ${JSON.stringify({ choices: [{ delta, finish_reason }], usage })}\n\n`)
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  if (content === 'list') {
    send({ reasoning_content: 'I need a tool.' })
    send({ tool_calls: [{ index: 0, id: 'a', function: { name: 'file_list', arguments: '{}' } }] })
  } else send({ content: role === 'tool' ? '没有文件' : 'pong' })
  if (content === 'stall') return
  send({}, 'stop', { prompt_tokens: 1000, completion_tokens: 5 })
  response.end('data: [DONE]\n\n')
}

const test = base.extend({
  key: async ({ api }, use) => use((await api('POST', '/api-keys', { name: 'program' })).key),

  /** The default agent is given the scripted model. */
  openai: async ({ api, key, server }, use) => {
    const model = createServer(answerAsModel)
    await once(model.listen(0, '127.0.0.1'), 'listening')
    const config = { provider: 'openai', url: `http://127.0.0.1:${model.address().port}/v1`, model: 'scripted' }
    await api('POST', '/connections', { name: 'scripted', kind: 'model', config })
    const [agent] = (await api('GET', '/agents')).items
    await api('PUT', `/agents/${agent.id}`, { ...agent, model: { connection: 'scripted' } })
    await use(new OpenAI({ baseURL: reachable(`${server.url}v1`), apiKey: key }))
    model.close().closeAllConnections()
  },
})

const asking = (content) => ({ model: 'Lingshu', messages: [{ role: 'user', content }] })

async function connect({ url, headers }) {
  const client = new Client({ name: 'test', version: '1' })
  await client.connect(new StreamableHTTPClientTransport(new URL(reachable(url)), { requestInit: { headers } }))
  return client
}

test('the MCP client lists tasks and runs them', async ({ api, key, server }) => {
  const steps = [{ id: 'share', skill: 'data.set', with: { value: '{{ 12 // input.people }}' } }]
  const task = await api('POST', '/tasks', { name: '分配', inputs: { people: { type: 'integer' } }, steps })
  const url = `${server.url}mcp`
  await expect(connect({ url })).rejects.toMatchObject({ code: 401 })

  const client = await connect({ url, headers: { authorization: `Bearer ${key}` } })
  const [, { name, inputSchema }] = (await client.listTools()).tools
  expect([name, inputSchema.required]).toEqual([`fen_pei_${task.id}`, ['people']])
  const share = (people) => client.callTool({ name, arguments: { people } })
  expect(await share(4)).toMatchObject({ isError: false, structuredContent: { status: 'succeeded', output: 3 } })
  expect(await share(0)).toMatchObject({ isError: true, structuredContent: { status: 'failed' } })
  expect(await share('many')).toMatchObject({
    isError: true,
    structuredContent: { error: expect.stringContaining('people') },
  })
  await client.close()
})

test('the OpenAI client lists agents and has answers from them', async ({ openai }) => {
  expect((await openai.models.list()).data).toEqual([await openai.models.retrieve('Lingshu')])
  const answer = {
    choices: [{ message: { content: '没有文件' }, finish_reason: 'stop' }],
    usage: { total_tokens: 2010 },
  }
  expect(await openai.chat.completions.create(asking('list'))).toMatchObject(answer)

  const stream = openai.chat.completions.stream({ ...asking('list'), stream_options: { include_usage: true } })
  let reasoning = ''
  for await (const { choices } of stream) reasoning += choices[0]?.delta.reasoning_content ?? ''
  expect(reasoning).toBe('I need a tool.')
  expect(await stream.finalChatCompletion()).toMatchObject(answer)
})

test('the OpenAI client throws on a failed turn, and leaving a stream cancels it', async ({ api, openai }) => {
  const { completions } = openai.chat
  await expect(completions.create({ ...asking('ping'), model: 'nobody' })).rejects.toThrow(OpenAI.NotFoundError)
  await expect(completions.create(asking('refuse'))).rejects.toMatchObject({ status: 502, code: 'turn_failed' })

  const stall = () => completions.create({ ...asking('stall'), stream: true }).withResponse()
  const stopped = await stall()
  await api('POST', `/runs/${stopped.request_id}/cancel`)
  const read = async () => {
    for await (const { choices } of stopped.data) expect(choices[0].finish_reason).toBeNull()
  }
  await expect(read()).rejects.toMatchObject({ code: 'turn_cancelled' })

  const left = await stall()
  left.data.controller.abort()
  const statuses = async () => (await api('GET', '/runs')).items.map(({ status }) => status)
  await expect.poll(statuses).toEqual(['cancelled', 'cancelled', 'failed'])
})

test('what the keys page offers to paste works as it is', async ({ page, open, openai }) => {
  await open('/configuration/keys')
  await button(page, 'Create a key').click()
  await page.getByRole('textbox', { name: 'Name', exact: true }).fill('Desktop app')
  await button(page, 'Create').click()
  await expect(button(page, 'I have copied it')).toBeVisible()
  const samples = (title) => region(page, title).locator('pre').allInnerTexts()

  const [, configuration] = await samples('Use your tasks from an AI app')
  const client = await connect(JSON.parse(configuration).mcpServers.lingshu)
  expect((await client.listTools()).tools).toHaveLength(1)
  await client.close()

  const [address, command] = (await samples('Use your agents as models')).map(reachable)
  expect(address).toBe(openai.baseURL)
  const { stdout } = await promisify(exec)(command, { env: { PATH: process.env.PATH } })
  expect(JSON.parse(stdout).choices[0].message.content).toBe('pong')
})

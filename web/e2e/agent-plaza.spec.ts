import { exec } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { promisify } from 'node:util'
import { button, region } from './support/controls'
import { startModel } from './support/model'
import { box, card, choose, confirmPublishing, dialog, expect, group, test } from './support/plaza'
import { HOST } from './support/servers'

// The model is on this machine, which only an admin may reach.
test.use({ role: 'admin' })

/** Runs the dialog's command as it is shown. Only the browser knows the test's host name, so curl is told it too. */
async function runShown(page, variables = {}) {
  const command = await group(dialog(page), 'curl command').locator('pre').innerText()
  const curl = `curl() { command curl --connect-to ${HOST}::127.0.0.1: "$@"; }`
  const { stdout } = await promisify(exec)(`${curl}\n${command}`, { env: { PATH: process.env.PATH, ...variables } })
  return JSON.parse(stdout)
}

async function say(page, text) {
  await page.getByRole('textbox', { name: 'Message' }).fill(text)
  await page.keyboard.press('Enter')
}

test('an agent is published, called with the command shown, used as it is, and copied', async ({
  page,
  open,
  api,
  author,
}) => {
  const model = await startModel()
  const config = { provider: 'openai', url: model.url, model: 'scripted' }
  const { id } = await api('POST', '/connections', { name: 'mine', kind: 'model', config })
  await api('PUT', '/models/default', { connection: id })
  const soul = 'You explain the safety code in short sentences.'
  await author.api('POST', '/agents', { name: 'Safety tutor', description: 'Explains the code.', soul })

  await author.open('/agents')
  await button(card(author.page, 'Safety tutor'), 'Publish').click()
  await choose(author.page, 'Category', 'Training')
  await box(dialog(author.page), 'Provider').fill('安监科')
  await confirmPublishing(author.page)
  await expect(region(author.page, 'What it does')).toContainText(soul)

  await open('/plaza/agents?q=tutor')
  const tutor = card(page, 'Safety tutor')
  await expect(tutor).toContainText(/安监科 · Training.*Explains the code\..*0 uses/)
  await button(tutor, 'API docs').click()
  await expect(group(dialog(page), 'Authentication')).toContainText('Bearer $LINGSHU_API_KEY')
  await button(dialog(page), 'Make a key and fill it in').click()
  await expect(dialog(page)).not.toContainText('$LINGSHU_API_KEY')
  const [reply] = await Promise.all([
    runShown(page),
    model.asked().then(({ request, end }) => {
      expect(request.messages[0].content).toContain(soul)
      end('Wear a helmet.')
    }),
  ])
  expect(reply.output.text).toBe('Wear a helmet.')
  expect((await api('GET', '/api-keys')).items).toMatchObject([{ scope: { access: 'run' } }])
  await button(dialog(page), 'Close').click()

  await button(tutor, 'Use it').click()
  await button(dialog(page), 'Start a chat').click()
  await say(page, 'And gloves?')
  const { request, end } = await model.asked()
  expect(request.messages[0].content).toContain(soul)
  end('Gloves too.')
  await expect(page.getByText('Gloves too.')).toBeVisible()

  await open('/plaza/agents?q=tutor')
  await button(tutor, 'Copy and edit').click()
  await box(dialog(page), 'Name').fill('My tutor')
  await button(dialog(page), 'Copy and edit').click()
  await expect(box(page, 'Standing instructions')).toHaveValue(soul)
  await expect(page.getByText(/From the template\s*Safety tutor/)).toBeVisible()
  await expect(card(page, 'My tutor')).toBeVisible()
  model.stop()
})

test('an outside API is registered, and each user calls it with their own key', async ({ author }) => {
  const { page } = author
  const provider = createServer(async (request, response) => {
    const { input } = await json(request)
    response.end(JSON.stringify({ data: { answer: `${request.headers['x-key']} asked ${input.text}` } }))
  }).unref()
  await once(provider.listen(0, '127.0.0.1'), 'listening')

  await author.open('/plaza/agents')
  await button(page, 'Register an outside API').click()
  await box(dialog(page), 'Name').fill('Weather desk')
  await choose(page, 'Category', 'Weather')
  await box(dialog(page), 'Address').fill(`http://127.0.0.1:${provider.address().port}/ask`)
  await dialog(page).getByText('Its own JSON').click()
  await dialog(page).getByText('A header').click()
  await box(dialog(page), 'The header’s name').fill('X-Key')
  await box(dialog(page), 'An example request').fill('{"input": ')
  await button(dialog(page), 'Publish').click()
  await expect(group(dialog(page), 'An example request')).toContainText('Write one JSON object')
  await box(dialog(page), 'An example request').fill(`{"input": {"text": "what's $HOME like?"}}`)
  await box(dialog(page), 'The field for the message').fill('input.text')
  await box(dialog(page), 'The field of the answer').fill('data.answer')
  await button(dialog(page), 'Publish').click()
  await expect(region(page, 'What it does')).toContainText('/ask')

  await button(page, 'API docs').click()
  expect(await runShown(page, { AGENT_API_KEY: 'key-one' })).toEqual({
    data: { answer: "key-one asked what's $HOME like?" },
  })
  await dialog(page).getByText('Through Lingshu').click()
  await button(dialog(page), 'Make a key and fill it in').click()
  await expect(dialog(page)).toContainText('Copy it now')
  await dialog(page).getByText('At its provider').click()
  await expect(group(dialog(page), 'Authentication')).toContainText('X-Key: $AGENT_API_KEY')
  await button(dialog(page), 'Close').click()

  await button(page, 'Use it').click()
  await button(dialog(page), 'Start a chat').click()
  await expect(group(dialog(page), 'Your key to this API')).toContainText('needs a key of your own')
  await box(dialog(page), 'Your key to this API').fill('key-two')
  await button(dialog(page), 'Start a chat').click()
  await say(page, 'rain?')
  await expect(page.getByText(/asked rain\?/)).toBeVisible()
  provider.close()
})

// A model that speaks the OpenAI protocol, and says nothing until the test does. So no test waits on a clock.

import { on, once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

function replyTo(request, response) {
  const write = (delta, rest = {}) => {
    if (!response.headersSent) response.writeHead(200, { 'content-type': 'text/event-stream' })
    response.write(`data: ${JSON.stringify({ choices: [{ delta, ...rest }] })}\n\n`)
  }
  const finish = (delta, finish_reason) => {
    write(delta, { finish_reason })
    const usage = { prompt_tokens: 1200, completion_tokens: 34 }
    response.end(`data: ${JSON.stringify({ choices: [], usage })}\n\ndata: [DONE]\n\n`)
  }
  const asCall = ([name, values], index) => ({ index, function: { name, arguments: JSON.stringify(values) } })
  return {
    request,
    closed: once(response, 'close'),
    think: (reasoning_content) => write({ reasoning_content }),
    say: (content) => write({ content }),
    end: (content = '') => finish({ content }, 'stop'),
    /** Each is `[name, arguments]`. */
    call: (...calls) => finish({ tool_calls: calls.map(asCall) }, 'tool_calls'),
    refuse: (status, message) => response.writeHead(status).end(JSON.stringify({ error: { message } })),
  }
}

/** `await model.asked()` gives the next request, with the means to answer it piece by piece. */
export async function startModel() {
  const server = createServer().listen(0, '127.0.0.1')
  const requests = on(server, 'request')
  await once(server, 'listening')
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    async asked() {
      const [request, response] = (await requests.next()).value
      return replyTo(await json(request), response)
    },
    stop: () => server.close().closeAllConnections(),
  }
}

// One terminal session: output from an event stream, and input as numbered requests, one at a time.

import { api, apiUrl } from '@/api'
import { ApiError } from '@/api/error'
import { parseJson } from '@/api/json'
import type { Schemas } from '@/api/types'

type Size = Schemas['TerminalSize']
export type Ending = Schemas['TerminalEnd']

export interface Shell {
  type(text: string): void
  resize(size: Size): void
  close(): void
}

/** Even at four bytes each, well within what one request may carry. */
const MOST_AT_ONCE = /^[^]{1,8000}/u
const RETRY_MS = 500

export async function openShell(
  host: string,
  firstSize: Size,
  on: { output(text: string): void; end(reason: Ending): void },
): Promise<Shell> {
  const { id } = await api.post('/hosts/{id}/terminals', { params: { path: { id: host } }, body: firstSize })
  const events = new EventSource(apiUrl(`/terminals/${id}/events`))
  const isOpen = () => events.readyState !== EventSource.CLOSED
  let [seq, typed, isSending] = [0, '', false]
  let size: Size | undefined

  /** The server ends a terminal whose reader has left. */
  function end(reason: Ending) {
    events.close()
    on.end(reason)
  }

  async function deliver(body: Schemas['TerminalInput']) {
    while (isOpen()) {
      try {
        return await api.post('/terminals/{id}/input', { params: { path: { id } }, body })
      } catch (error) {
        const mayPass = error instanceof ApiError && [0, 429, 502, 503, 504].includes(error.status)
        if (!mayPass) return isOpen() && end('disconnected')
        await new Promise((resume) => setTimeout(resume, RETRY_MS))
      }
    }
  }

  async function send() {
    if (isSending) return
    isSending = true
    while (typed || size) {
      const body = { seq: seq++, text: MOST_AT_ONCE.exec(typed)?.[0], size }
      typed = typed.slice(body.text?.length)
      size = undefined
      await deliver(body)
    }
    isSending = false
  }

  events.onerror = () => end('disconnected')
  events.onmessage = ({ data }: MessageEvent<string>) => {
    const event = parseJson(data) as Schemas['TerminalEvent']
    if (event.kind === 'output') on.output(event.text)
    else end(event.reason)
  }

  return {
    type(text) {
      typed += text
      void send()
    },
    resize(now) {
      size = now
      void send()
    },
    close: () => end('closed'),
  }
}

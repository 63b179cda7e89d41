// The commands that tasks run on one host, kept up to date.

import { useDocumentVisibility } from '@vueuse/core'
import { onScopeDispose, shallowRef, watch } from 'vue'
import { apiUrl } from '@/api'
import { parseJson } from '@/api/json'
import type { Schemas } from '@/api/types'

type HostEvent = Schemas['HostEvent']

export interface Command {
  id: string
  /** Missing if the server has forgotten its start. */
  start?: Extract<HostEvent, { kind: 'began' }>
  end?: Extract<HostEvent, { kind: 'ended' }>
  lines: string[]
  /** Earlier lines were let go. */
  isCut: boolean
}

const MOST_COMMANDS = 30
const MOST_LINES = 200
const RETRY_MS = 3000

export function useActivity(host: string) {
  /** Newest first. */
  const commands = shallowRef<Command[]>([])
  const known = new Map<string, Command>()
  let source: EventSource | undefined
  let retry: ReturnType<typeof setTimeout> | undefined
  let frame = 0

  function publish() {
    frame = 0
    commands.value = [...known.values()].map((command) => ({ ...command })).reverse()
  }

  function take(event: HostEvent) {
    const command = known.get(event.id) ?? { id: event.id, lines: [], isCut: event.kind !== 'began' }
    known.set(event.id, command)
    if (event.kind === 'began') command.start = event
    else if (event.kind === 'ended') command.end = event
    else if (command.lines.push(event.line) > MOST_LINES) {
      command.lines.shift()
      command.isCut = true
    }
    if (known.size > MOST_COMMANDS) known.delete(([...known.values()].find(({ end }) => end) ?? command).id)
    frame ||= requestAnimationFrame(publish)
  }

  function stop() {
    source?.close()
    clearTimeout(retry)
  }

  function listen() {
    source = new EventSource(apiUrl(`/hosts/${host}/events`))
    // Each stream begins with the recent past.
    source.onopen = () => {
      known.clear()
      retry = setTimeout(publish, RETRY_MS)
    }
    source.onmessage = ({ data }: MessageEvent<string>) => take(parseJson(data) as HostEvent)
    source.onerror = () => {
      stop()
      retry = setTimeout(listen, RETRY_MS)
    }
  }

  // A browser has only six connections to one server, for all its tabs.
  watch(useDocumentVisibility(), (now) => (now === 'hidden' ? stop() : listen()), { immediate: true })
  onScopeDispose(stop)
  return commands
}

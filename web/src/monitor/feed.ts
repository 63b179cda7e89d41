// One run, kept up to date: read whole, then followed from the last event seen.

import { useDocumentVisibility } from '@vueuse/core'
import { onScopeDispose, shallowReactive, watch } from 'vue'
import { api, apiUrl } from '@/api'
import { ApiError } from '@/api/error'
import { parseJson } from '@/api/json'
import type { Run, Step } from '@/api/types'
import type { Load } from '@/common/load'
import { isLive } from '@/common/status'
import type { Line } from './log'
import { RunRecord, type Loop } from './record'

export interface RunFeed extends Load<Run> {
  steps: Step[]
  lines: Line[]
  droppedLines: number
  loops: Map<string, Loop>
  uncertain: Step[]
  waiting: Step[]
  /** The run has ended, and all its events have been read. */
  isComplete: boolean
}

const RETRY_MS = 2000
const SILENCE_MS = 20_000

export function useRunFeed(id: string): RunFeed {
  const record = new RunRecord()
  const visibility = useDocumentVisibility()
  let run: Run
  let [after, attempt, frame] = [0, 0, 0]
  let source: EventSource | undefined
  let retry: ReturnType<typeof setTimeout> | undefined

  const view = () => ({
    steps: record.steps,
    lines: record.lines.slice(),
    droppedLines: record.droppedLines,
    loops: new Map([...record.loops].map(([step, loop]) => [step, { ...loop }])),
    uncertain: [...record.uncertain.values()].sort((a, b) => a.position - b.position),
    waiting: [...record.waiting.values()],
  })
  const feed: RunFeed = shallowReactive({
    ...view(),
    data: undefined,
    error: undefined,
    isLoading: false,
    isComplete: false,
    reload,
  })

  function publish() {
    cancelAnimationFrame(frame)
    frame = 0
    Object.assign(feed, view(), { data: run })
  }

  function stop() {
    attempt++
    source?.close()
    clearTimeout(retry)
  }

  /** An event stream cannot say why it failed. This request can, and it waits for a login to be renewed. */
  async function reload() {
    stop()
    const mine = attempt
    feed.isComplete = false
    try {
      const whole = await api.get('/runs/{id}', { params: { path: { id } } })
      if (mine !== attempt) return
      run = whole
      record.replaceSteps(whole.steps ?? [])
      feed.error = undefined
      publish()
      if (visibility.value === 'visible') listen()
    } catch (error) {
      if (mine !== attempt) return
      feed.error = error
      if (!(error instanceof ApiError && error.status === 404)) retry = setTimeout(reload, RETRY_MS)
    }
  }

  /** A connection can die without a sign, and a page cannot see the server's keep-alives. */
  function reloadIfSilent() {
    const seen = after
    retry = setTimeout(() => (after === seen ? reload() : reloadIfSilent()), SILENCE_MS)
  }

  function listen() {
    reloadIfSilent()
    const stream = (source = new EventSource(apiUrl(`/runs/${id}/events`, { after: String(after) })))
    const on = <T>(name: string, take: (data: T) => void) =>
      stream.addEventListener(name, ({ data, lastEventId }: MessageEvent<string>) => {
        take(parseJson(data) as T)
        after = Number(lastEventId)
        frame ||= requestAnimationFrame(publish)
      })
    on<Line>('log', (line) => record.addLine(line))
    on<Step>('step', (step) => record.addStep(step))
    on<Run>('run', (now) => now.seq > run.seq && (run = now))
    // The server's own closing is an error too, after which the browser would reconnect for ever.
    stream.addEventListener('error', () => {
      stop()
      publish()
      feed.isComplete = !isLive(run.status) && after >= run.seq
      if (!feed.isComplete) retry = setTimeout(reload, RETRY_MS)
    })
  }

  // A browser has only six connections to one server, for all its tabs.
  watch(visibility, (now) => (now === 'hidden' ? stop() : !feed.isComplete && reload()))
  onScopeDispose(stop)
  void reload()
  return feed
}

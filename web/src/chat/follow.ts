// A turn, kept up to date while it is live. One that has ended costs no request.

import { useDocumentVisibility } from '@vueuse/core'
import { onScopeDispose, shallowReactive, watch } from 'vue'
import { api, apiUrl } from '@/api'
import { ApiError } from '@/api/error'
import { parseJson } from '@/api/json'
import type { Run, Step } from '@/api/types'
import { isLive } from '@/common/status'
import type { Words } from './parts'

interface Delta extends Words {
  position: number
  anew: boolean
}

const RETRY_MS = 1500
const SILENCE_MS = 20_000

export function useTurn(given: () => Run) {
  const turn = shallowReactive({
    run: given(),
    written: shallowReactive(new Map<number, Words>()),
    /** Why it cannot be followed just now. */
    error: undefined as unknown,
    /** Takes a later state of the whole run, such as an action answers with. */
    take,
  })
  const visibility = useDocumentVisibility()
  let source: EventSource | undefined
  let timer: ReturnType<typeof setTimeout> | undefined
  let attempt = 0

  function stop() {
    attempt++
    source?.close()
    clearTimeout(timer)
  }

  function reloadIn(ms: number) {
    clearTimeout(timer)
    timer = setTimeout(reload, ms)
  }

  function take(run: Run) {
    stop()
    Object.assign(turn, { run, error: undefined })
    if (!isLive(run.status)) turn.written.clear()
    // A browser has only six connections to one server, for all its tabs.
    else if (visibility.value === 'visible') listen()
  }

  /** An event stream cannot say why it failed. This request can, and it waits for a login to be renewed. */
  async function reload() {
    stop()
    const mine = attempt
    try {
      const run = await api.get('/runs/{id}', { params: { path: { id: turn.run.id } } })
      if (mine === attempt) take(run)
    } catch (error) {
      if (mine !== attempt) return
      turn.error = error
      if (!(error instanceof ApiError && error.status === 404)) reloadIn(RETRY_MS)
    }
  }

  function listen() {
    const stream = (source = new EventSource(apiUrl(`/runs/${turn.run.id}/events`, { after: String(turn.run.seq) })))
    // A connection can die without a sign, and a page cannot see the server's keep-alives.
    reloadIn(SILENCE_MS)
    const on = <T>(name: string, handle: (data: T) => void) =>
      stream.addEventListener(name, ({ data }: MessageEvent<string>) => {
        reloadIn(SILENCE_MS)
        handle(parseJson(data) as T)
      })
    on<Delta>('delta', ({ position, anew, text, reasoning }) => {
      const before = (!anew && turn.written.get(position)) || { text: '', reasoning: '' }
      turn.written.set(position, { text: before.text + text, reasoning: before.reasoning + reasoning })
    })
    on<Step>('step', (step) => void addStep(step))
    on<Run>('run', (run) => {
      const { input, steps } = turn.run
      if (isLive(run.status)) turn.run = { ...run, input, steps }
      else void reload()
    })
    stream.addEventListener('error', () => (stop(), reloadIn(RETRY_MS)))
  }

  function addStep(step: Step) {
    const steps = turn.run.steps ?? []
    const known = steps.find(({ position }) => position === step.position)
    // An event leaves large values out. The stream repeats steps, so reading them afresh each time would never end.
    if (step.abridged) return known?.status === step.status || reload()
    if (step.waiting_for === 'retry') turn.written.delete(step.position)
    const all = [...steps.filter((other) => other !== known), step]
    turn.run = { ...turn.run, steps: all.sort((one, other) => one.position - other.position) }
  }

  const begin = (run: Run) => (run.steps ? take(run) : reload())
  watch(given, (run) => run.seq > turn.run.seq && begin(run))
  watch(visibility, (now) => isLive(turn.run.status) && (now === 'hidden' ? stop() : reload()))
  onScopeDispose(stop)
  void begin(turn.run)
  return turn
}

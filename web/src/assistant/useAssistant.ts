import { createSharedComposable, tryOnScopeDispose } from '@vueuse/core'
import { computed, shallowReactive } from 'vue'
import { api } from '@/api'
import { ApiError } from '@/api/error'
import { canEdit } from '@/api/space'
import { useLoad } from '@/common/load'

/** One load for all the parts of a page. `AssistantNotice` says why it is not ready. */
export const useAssistantState = createSharedComposable(() => {
  const load = useLoad(async () => (canEdit.value ? api.get('/assistant') : undefined), { every: 15_000 })
  return { load, isReady: computed(() => (load.data?.state ?? 'ready') === 'ready') }
})

/** `AssistantStatus` shows how it is going. */
export interface Asking<T> {
  phase: 'idle' | 'working' | 'failed' | 'timed_out'
  error: unknown
  answer: T | undefined
  /** Also tries again. It gives nothing if it fails or is dropped. */
  ask(): Promise<T | undefined>
  /** Stops waiting, and forgets the answer or the failure. */
  drop(): void
}

/** One of the assistant's operations. Pass `signal` to the API, so that a dropped request is ended. */
export function useAssistant<T>(request: (signal: AbortSignal) => Promise<T>): Asking<T> {
  const state = useAssistantState()
  let running: AbortController | undefined

  const asking: Asking<T> = shallowReactive({
    phase: 'idle',
    error: undefined,
    answer: undefined,
    async ask() {
      asking.drop()
      const { signal } = (running = new AbortController())
      asking.phase = 'working'
      try {
        const answer = await request(signal)
        if (!signal.aborted) return Object.assign(asking, { phase: 'idle', answer }).answer
      } catch (error) {
        if (signal.aborted) return
        const isLate = error instanceof ApiError && error.code === 'assistant_timeout'
        Object.assign(asking, { phase: isLate ? 'timed_out' : 'failed', error })
        void state.load.reload()
      }
    },
    drop() {
      running?.abort()
      Object.assign(asking, { phase: 'idle', error: undefined, answer: undefined })
    },
  })
  tryOnScopeDispose(asking.drop)
  return asking
}

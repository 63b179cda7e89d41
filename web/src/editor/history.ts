import { computed, proxyRefs, shallowReactive, watch, type Ref } from 'vue'

const MOST_UNDOS = 200
/** Typing in one place is one change until it pauses for this long. */
const PAUSE_MS = 1000

/** Undo and redo for a value that is replaced, never changed in place. */
export function useHistory<T>(value: Ref<T>) {
  const [past, future] = [shallowReactive<T[]>([]), shallowReactive<T[]>([])]
  let typing: { place: unknown; at: number } | undefined
  let isQuiet = false

  function record(_: T, old: T) {
    if (isQuiet) return
    if (past.push(old) > MOST_UNDOS) past.shift()
    future.length = 0
    typing = undefined
  }
  watch(value, record, { flush: 'sync' })

  function setQuietly(next: T) {
    isQuiet = true
    value.value = next
    isQuiet = false
  }

  function type(next: T, place: unknown) {
    if (typing && typing.place === place && Date.now() - typing.at < PAUSE_MS) setQuietly(next)
    else value.value = next
    typing = { place, at: Date.now() }
  }

  function travel(from: T[], to: T[]) {
    if (!from.length) return
    to.push(value.value)
    setQuietly(from.pop()!)
    typing = undefined
  }

  return proxyRefs({
    type,
    canUndo: computed(() => past.length > 0),
    canRedo: computed(() => future.length > 0),
    undo: () => travel(past, future),
    redo: () => travel(future, past),
    clear: () => void (past.length = future.length = 0),
  })
}

import { isRecord } from '@/api/json'

/** Whether two values would be the same JSON, in whatever order their keys stand. */
export function isSame(one: unknown, other: unknown): boolean {
  if (one === other) return true
  if (Array.isArray(one) && Array.isArray(other)) {
    return one.length === other.length && one.every((item, index) => isSame(item, other[index]))
  }
  if (!isRecord(one) || !isRecord(other)) return false
  return Object.keys({ ...one, ...other }).every((key) => isSame(one[key], other[key]))
}

/** For a `computed`: the previous value if the next is the same, so that nothing that depends on it runs again. */
export function stable<T>(next: T, previous: T | undefined): T {
  return isSame(next, previous) ? (previous as T) : next
}

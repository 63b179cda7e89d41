import { computed } from 'vue'
import { writeJson } from '@/api/json'

const kindOf = (value: unknown) => Object.prototype.toString.call(value)

/**
 * One key of a model, as a model. Setting it gives the model a new object, from which a default is left out.
 * A value of the wrong kind, which a draft may hold, reads as the default.
 */
export function keyOf<T extends object, K extends keyof T, F extends T[K] | null | undefined>(
  model: { value: T },
  key: K,
  fallback: F,
) {
  type Value = NonNullable<T[K]> | Extract<F, null | undefined>
  return computed<Value, T[K] | null | undefined>({
    get() {
      const value = model.value[key] ?? fallback
      return (fallback == null || kindOf(value) === kindOf(fallback) ? value : fallback) as Value
    },
    set(value) {
      const next = { ...model.value, [key]: value }
      if (value == null || writeJson(value) === writeJson(fallback)) delete next[key]
      model.value = next
    },
  })
}

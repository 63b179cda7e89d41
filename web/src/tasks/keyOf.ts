import { computed } from 'vue'
import { writeJson } from '@/api/json'

/** One key of a model, as a model. Setting it gives the model a new object, from which a default is left out. */
export function keyOf<T extends object, K extends keyof T, F extends T[K] | null | undefined>(
  model: { value: T },
  key: K,
  fallback: F,
) {
  type Value = NonNullable<T[K]> | Extract<F, null | undefined>
  return computed<Value, T[K] | null | undefined>({
    get: () => (model.value[key] ?? fallback) as Value,
    set(value) {
      const next = { ...model.value, [key]: value }
      if (value == null || writeJson(value) === writeJson(fallback)) delete next[key]
      model.value = next
    },
  })
}

export function replaceAt<T>(items: T[], index: number, ...replacements: T[]): T[] {
  return [...items.slice(0, index), ...replacements, ...items.slice(index + 1)]
}

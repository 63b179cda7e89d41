import { computed, shallowRef, watch, type Ref } from 'vue'
import { writeJson } from '@/api/json'

/** A value as it is being typed, such as `1.` for 1. It is read afresh only when changed from outside, as by undo. */
export function useTyping<Value, Typed>(
  model: Ref<Value>,
  read: (value: Value) => Typed,
  write: (typed: Typed) => Value,
) {
  const typed = shallowRef(read(model.value))
  let known = writeJson(model.value)
  watch(
    () => writeJson(model.value),
    (now) => {
      if (now !== known) typed.value = read(model.value)
      known = now
    },
  )
  return computed({
    get: (): Typed => typed.value,
    set(next) {
      const value = write((typed.value = next))
      known = writeJson(value)
      model.value = value
    },
  })
}

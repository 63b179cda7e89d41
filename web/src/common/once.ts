import { tryOnScopeDispose } from '@vueuse/core'
import { computed, shallowReactive, type ComputedRef } from 'vue'

const warnings = shallowReactive(new Set<() => string | undefined>())

/** A warning that several parts of a page have at the same time is given to the first of them alone. */
export function useOnce(warning: () => string | undefined): ComputedRef<string | undefined> {
  warnings.add(warning)
  tryOnScopeDispose(() => warnings.delete(warning))
  return computed(() => {
    const text = warning()
    return text && [...warnings].find((other) => other() === text) === warning ? text : undefined
  })
}

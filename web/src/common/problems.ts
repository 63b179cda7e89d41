// Problems reach their fields by path. Each is shown once, by the innermost field that holds its place.

import { computed, inject, provide, shallowReactive, watchEffect, type InjectionKey } from 'vue'
import type { Problem } from '@/api/types'

export function isWithin(field: string, outer: string): boolean {
  return field.startsWith(outer) && /^($|[.[])/.test(field.slice(outer.length))
}

const FIELDS: InjectionKey<(path: () => string | undefined) => () => Problem[]> = Symbol('fields')

/** Hands problems to the `FormField`s inside this component, and gives back those that none of them shows. */
export function provideProblems(problems: () => Problem[]) {
  const paths = shallowReactive(new Set<{ path: string }>())
  const homeOf = ({ field }: Problem) =>
    [...paths].reduce<string | undefined>(
      (best, { path }) => (isWithin(field, path) && path.length > (best?.length ?? 0) ? path : best),
      undefined,
    )
  provide(FIELDS, (path) => {
    watchEffect((onCleanup) => {
      const entry = { path: path() ?? '' }
      paths.add(entry)
      onCleanup(() => paths.delete(entry))
    })
    return () => problems().filter((problem) => path() && homeOf(problem) === path())
  })
  return computed(() => problems().filter((problem) => homeOf(problem) === undefined))
}

export function useProblemsAt(path: () => string | undefined) {
  return computed(inject(FIELDS, undefined)?.(path) ?? (() => []))
}

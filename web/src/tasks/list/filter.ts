import { computed } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import type { Schemas } from '@/api/types'

export const STATES = ['started', 'stopped', 'draft'] as const

export interface Filter {
  q?: string
  state?: Schemas['TaskState']
  category?: string
  archived?: true
}

/** It lives in the address, so that it can be linked to and is still there on coming back. */
export function useFilter() {
  const [route, router] = [useRoute(), useRouter()]
  const part = (key: keyof Filter) => computed(() => [route.query[key]].flat()[0] || undefined)
  const [q, state, category, archived] = [part('q'), part('state'), part('category'), part('archived')]
  return computed({
    get: (): Filter => ({
      q: q.value,
      state: STATES.find((each) => each === state.value),
      category: category.value,
      archived: archived.value === 'true' || undefined,
    }),
    set: (filter) => void router.replace({ query: { ...filter, archived: filter.archived && 'true' } }),
  })
}

import { createGlobalState } from '@vueuse/core'
import { api } from '@/api'
import type { Skill } from '@/api/types'
import { say } from '@/language'
import { useLoad } from './load'

/** Loaded once, for all pages. */
export const useSkills = createGlobalState(() => {
  const load = useLoad(async () => (await api.get('/skills')).items)
  const find = (name?: string): Skill | undefined => load.data?.find((skill) => skill.name === name)
  return { load, find, titleOf: (name = '') => say(find(name)?.title ?? [name, name]) }
})

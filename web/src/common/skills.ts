import { createGlobalState } from '@vueuse/core'
import { api } from '@/api'
import type { Skill } from '@/api/types'
import { say } from '@/language'
import { useLoad } from './load'

/** A skill that is typed as a path runs that script. */
export function isScript(name = ''): boolean {
  return /\/|\.(sh|py)$/i.test(name)
}

/** The skill that a run records for a step of this one. */
export function calledSkill(name = ''): string {
  return isScript(name) ? 'script.run' : name
}

/** Loaded once, for all pages. */
export const useSkills = createGlobalState(() => {
  const load = useLoad(async () => (await api.get('/skills')).items)

  function find(name = ''): Skill | undefined {
    const skill = load.data?.find((each) => each.name === calledSkill(name))
    if (!skill || !isScript(name)) return skill
    return { ...skill, name, title: { en: name, zh: name }, schema: { ...skill.schema, properties: {} } }
  }

  /** All skills, and the script whose path was typed into a search. */
  function offered(query: string): Skill[] {
    const script = isScript(query.trim()) && find(query.trim())
    return [...(load.data ?? []), ...(script ? [script] : [])]
  }

  return { load, find, offered, titleOf: (name = '') => say(find(name)?.title ?? [name, name]) }
})

// An agent's `skills`: each is a skill's name, or the start of some names followed by `*`.

import type { Skill } from '@/api/types'
import type { AgentDocument } from './agents'

export function covers(pattern: string, skill: string): boolean {
  return pattern.endsWith('*') ? skill.startsWith(pattern.slice(0, -1)) : pattern === skill
}

export function permits(patterns: string[] | undefined, skill: string): boolean {
  return !!patterns?.some((pattern) => covers(pattern, skill))
}

/** The soul's categories rule a skill out, whatever the patterns say. */
export function isRuledOut(categories: AgentDocument['categories'], { group }: Pick<Skill, 'group'>): boolean {
  return !!categories && !categories.includes(group)
}

export function mayUse({ skills, categories }: AgentDocument, skill: Pick<Skill, 'name' | 'group'>): boolean {
  return permits(skills, skill.name) && !isRuledOut(categories, skill)
}

/** `wanted` are patterns too. Those that they make needless go. */
export function permit(patterns: string[], wanted: string[]): string[] {
  const added = wanted.filter((pattern) => !permits(patterns, pattern))
  return [...patterns.filter((pattern) => !permits(added, pattern)), ...added]
}

/** From the widest to the name itself: `api.*`, `api.erp.*`, `api.erp.orders`. */
function patternsOf(skill: string): string[] {
  return [...[...skill.matchAll(/\./g)].map(({ index }) => `${skill.slice(0, index + 1)}*`), skill]
}

/** A pattern that covers more than is `unwanted` is split into the widest ones that keep the rest of `all`. */
export function forbid(patterns: string[], unwanted: string[], all: string[]): string[] {
  const spoilt = new Set(unwanted.flatMap(patternsOf))
  const kept = patterns.flatMap((pattern) => {
    if (permits(unwanted, pattern)) return []
    if (!unwanted.some((skill) => covers(pattern, skill))) return pattern
    const rest = all.filter((skill) => covers(pattern, skill) && !permits(unwanted, skill))
    return rest.flatMap((skill) => patternsOf(skill).find((each) => covers(pattern, each) && !spoilt.has(each)) ?? [])
  })
  return [...new Set(kept)]
}

import type { Skill } from '@/api/types'
import { groupNames } from '@/common/skills'
import { matches } from '@/configuration/search'
import { say } from '@/language'

/** A group of built-in skills, or all those of one API or MCP server. */
export interface Shelf {
  key: string
  title: string
  skills: Skill[]
  /** What permits all of an API or a server, with the skills that it may gain. */
  pattern?: string
}

function shelfOf({ name, group, set }: Skill): Shelf {
  if (!set) return { key: group, title: groupNames[group], skills: [] }
  const [kind] = name.split('.')
  const title = `${set.title} · ${kind === 'mcp' ? 'MCP' : say(['imported API', '导入的接口'])}`
  return { key: set.id, title, skills: [], pattern: `${kind}.${set.name}.*` }
}

/** Those that a search finds, the built-in ones first. */
export function shelve(skills: Skill[], search: string): Shelf[] {
  const shelves = new Map<string, Shelf>()
  for (const skill of skills) {
    const { name, title, description, group, set } = skill
    if (!matches(search, name, title.en, title.zh, say(description), set?.title)) continue
    const key = set?.id ?? group
    if (!shelves.has(key)) shelves.set(key, shelfOf(skill))
    shelves.get(key)!.skills.push(skill)
  }
  return [...shelves.values()].sort((one, other) => Number(!!one.pattern) - Number(!!other.pattern))
}

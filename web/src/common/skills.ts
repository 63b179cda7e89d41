import { createGlobalState } from '@vueuse/core'
import { api } from '@/api'
import type { Skill } from '@/api/types'
import { say, texts, type Pair } from '@/language'
import { useLoad } from './load'

export const groupNames = texts({
  data: ['Data', '数据'],
  files: ['Files', '文件'],
  network: ['Network', '网络'],
  ai: ['AI', '人工智能'],
  code: ['Code', '代码'],
  flow: ['Flow', '流程'],
  management: ['Tasks and settings', '任务与设置'],
} satisfies Record<Skill['group'], Pair>)

/** They head their groups. The rest follow by name. */
const COMMONEST = [
  ...['table.read', 'sql.query', 'table.filter', 'table.group', 'table.sort', 'table.write'],
  ...['file.read', 'file.write', 'report.write', 'http.request', 'notify.send', 'llm.generate', 'llm.summarise'],
]

function rank({ name, group }: Skill): number {
  const within = COMMONEST.includes(name) ? COMMONEST.indexOf(name) : COMMONEST.length
  return Object.keys(groupNames).indexOf(group) * 100 + within
}

/** A skill that is typed as a path runs that script. */
export function isScript(name = ''): boolean {
  return /\/|\.(sh|py)$/i.test(name)
}

/** The skill that a run records for a step of this one. */
export function calledSkill(name = ''): string {
  return isScript(name) ? 'script.run' : name
}

/** Its own effect is to read, but the steps that it starts may do anything. */
export function startsSteps({ name }: Skill): boolean {
  return name === 'task.run' || name === 'agent.run'
}

/** Steps of an agent's turn that no task can name, so they are not listed. */
const INNER = new Map<string, Pair>([
  ['agent.think', ['Ask the model', '询问模型']],
  ['agent.check', ['Check the result', '检查结果']],
  ['agent.review', ['Check the plan', '审核计划']],
  ['agent.unknown', ['An unknown tool', '未知工具']],
])

/** Loaded once, for all pages. */
export const useSkills = createGlobalState(() => {
  const load = useLoad(async () => (await api.get('/skills')).items.sort((one, other) => rank(one) - rank(other)))

  function find(name = ''): Skill | undefined {
    const skill = load.data?.find((each) => each.name === calledSkill(name))
    if (!skill || !isScript(name)) return skill
    return { ...skill, name, title: { en: name, zh: name }, schema: { ...skill.schema, properties: {} } }
  }

  /** All skills that a task can use, and the script whose path was typed into a search. */
  function offered(query: string): Skill[] {
    const script = isScript(query.trim()) && find(query.trim())
    return [...(load.data ?? []).filter(({ schema }) => !schema['x-chat-only']), ...(script ? [script] : [])]
  }

  return { load, find, offered, titleOf: (name = '') => say(find(name)?.title ?? INNER.get(name) ?? [name, name]) }
})

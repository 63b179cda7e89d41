import { api } from '@/api'
import type { Schemas } from '@/api/types'
import { texts, type Pair } from '@/language'
import type { AgentDocument } from '../agents'

export type SoulParts = Schemas['SoulParts']

export const roleNames = texts({
  general: ['General', '通用'],
  text_analysis: ['Text analysis', '文本分析'],
  data_analysis: ['Data analysis', '数据分析'],
  data_collection: ['Data collection', '数据采集'],
  information_retrieval: ['Information retrieval', '信息检索'],
  security_review: ['Security review', '安全审查'],
  read_only_analysis: ['Read-only analysis', '只读分析'],
  operations: ['Operations', '运维'],
} satisfies Record<NonNullable<SoulParts['role']>, Pair>)

/** Every part is named, so that putting them over a document also clears those that are gone. */
export function partsOf(document: SoulParts | AgentDocument): SoulParts {
  const { name = '', code_name = '', icon = '', role = null, categories = null } = document
  const { duties = '', boundaries = '', style = '', soul = '' } = document
  return { name, code_name, icon, role, duties, boundaries, style, categories, soul }
}

export function hasText({ soul, duties, boundaries, style }: SoulParts | AgentDocument): boolean {
  return [soul, duties, boundaries, style].some((text) => text?.trim())
}

export async function writeSoul(body: SoulParts): Promise<string> {
  return (await api.post('/souls/markdown', { body })).markdown
}

/** The name and the categories stay as in `old` unless the text gives others. */
export async function readSoul(markdown: string, old: SoulParts): Promise<SoulParts> {
  return partsOf(await api.post('/souls/parts', { body: { markdown, old } }))
}

import type { Schemas } from '@/api/types'
import { plural, say, texts, type Pair } from '@/language'

export type Incident = Schemas['Incident']
export type Suggestion = Schemas['Suggestion']
export type Note = Schemas['SkillNote']
export type Draft = Schemas['SkillNoteDraft']

export const kindNames = texts({
  skill_failure: ['Skill failure', '技能失败'],
  validation_error: ['Validation error', '校验错误'],
  guard_block: ['Guard block', '护栏拦截'],
  user_correction: ['Correction', '用户纠正'],
  embedding_outage: ['Embedding outage', '向量服务中断'],
} satisfies Record<Schemas['IncidentKind'], Pair>)

export function timesOf(count: number): string {
  return say([count === 1 ? 'Once' : plural(count, 'time'), `${count} 次`])
}

// A version's settings in plain words, so that two can be compared by someone who reads no JSON.

import { parseJson } from '@/api/json'
import { say, texts, type Pair } from '@/language'
import { describeDuration } from '@/schema/duration'
import { approvalNames } from '../agents'

const t = texts({ all: ['All', '全部'], none: ['None', '无'], on: ['On', '开启'], off: ['Off', '关闭'] })

const LABELS: Record<string, Pair> = {
  description: ['Description', '描述'],
  skills: ['Skills', '技能'],
  connections: ['Connections', '连接'],
  collections: ['Knowledge', '知识库'],
  packs: ['Skill packs', '技能包'],
  pinned: ['Pinned skill packs', '常驻技能包'],
  'model.connection': ['Model connection', '模型连接'],
  'model.name': ['Model', '模型'],
  'model.thinking': ['Thinking', '深度思考'],
  'model.temperature': ['Temperature', '温度'],
  'model.max_tokens': ['Longest reply, in tokens', '回复长度上限（token）'],
  'model.timeout': ['Time limit of a reply', '单次回复时限'],
  'model.fallbacks': ['Fall-backs', '备用模型'],
  approval: ['Approval', '审批方式'],
  rounds: ['Most rounds for one message', '每条消息最多轮数'],
  'budget.run_calls': ['Model calls for one run', '每次执行的模型调用上限'],
  'budget.run_tokens': ['Tokens for one run', '每次执行的 token 上限'],
  'budget.daily_calls': ['Model calls in a day', '每天的模型调用上限'],
  'budget.daily_tokens': ['Tokens in a day', '每天的 token 上限'],
}
const ALL_UNLESS_LISTED = ['connections', 'collections', 'packs']

function flatten(settings: object, prefix = ''): [string, unknown][] {
  return Object.entries(settings).flatMap(([key, value]) =>
    value?.constructor === Object ? flatten(value, `${prefix}${key}.`) : [[prefix + key, value]],
  )
}

function describeValue(key: string, value: unknown, titleOf: (skill: string) => string): string {
  if (value === null) return ALL_UNLESS_LISTED.includes(key) ? t.all : ''
  if (typeof value === 'boolean') return value ? t.on : t.off
  if (Array.isArray(value))
    return value.map((name) => (key === 'skills' ? titleOf(name) : name)).join(say([', ', '、'])) || t.none
  if (key === 'approval') return approvalNames[value as keyof typeof approvalNames]
  return (key === 'model.timeout' && describeDuration(String(value))) || String(value)
}

/** A line for each that is set. One with no label keeps its key, so that no change is hidden. */
export function describeSettings(json: string, titleOf: (skill: string) => string): string {
  return flatten(parseJson(json) as object)
    .map(([key, value]) => [say(LABELS[key] ?? [key, key]), describeValue(key, value, titleOf)])
    .filter(([, value]) => value)
    .map((line) => `${line.join(say([': ', '：']))}\n`)
    .join('')
}

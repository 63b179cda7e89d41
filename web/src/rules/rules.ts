import type { Schemas } from '@/api/types'
import type { Tone } from '@/common/theme'
import { say, texts, type Pair } from '@/language'

export type Rule = Schemas['AgentRule']
export type Terms = Schemas['RuleTerms']
export type Condition = Schemas['RuleCondition']
export type Target = Schemas['RuleTarget']
export type Caps = Schemas['RuleCaps']
export type Category = Schemas['AgentRuleCategory']

export const ALL_AGENTS_PAGE = '/agents/rules'
export const SAFETY = 'safety'

const BUILT_IN = new Map<string, { name: Pair; about: Pair; tone: Tone }>(
  Object.entries({
    safety: {
      name: ['Safety', '安全'],
      about: [
        'They come first, and are never deleted, switched off or compressed. Only an administrator changes one.',
        '优先级最高，不能删除、停用或压缩，只有管理员可以修改。',
      ],
      tone: 'bad',
    },
    resource: {
      name: ['Resource', '资源'],
      about: [
        'Warnings and limits for CPU, memory and time. They can be adjusted, but not deleted.',
        '对 CPU、内存和时长的预警与限制。可以调整，不能删除。',
      ],
      tone: 'warn',
    },
    environment: {
      name: ['Environment', '环境'],
      about: [
        'They apply by themselves when the load, the network or the time calls for them.',
        '负载、网络或时间符合条件时自动生效。',
      ],
      tone: 'good',
    },
    execution: {
      name: ['Execution', '执行'],
      about: [
        'How work is done: time-outs, retries, coordination and data quality.',
        '做事的方式：超时、重试、协作和数据质量。',
      ],
      tone: 'accent',
    },
    experience: {
      name: ['Experience', '经验'],
      about: [
        'Lessons learnt. They can be merged, and are marked “to verify” after 30 days.',
        '积累的经验教训。可以合并，30 天后标为“待验证”。',
      ],
      tone: 'idle',
    },
  } as const),
)

export function categoryName(category: string): string {
  return say(BUILT_IN.get(category)?.name ?? [category, category])
}

export function aboutCategory({ name, description = '' }: Pick<Category, 'name' | 'description'>): string {
  return say(BUILT_IN.get(name)?.about ?? [description, description])
}

/** A custom category has none. */
export function categoryTone(category: string): Tone | undefined {
  return BUILT_IN.get(category)?.tone
}

export const ruleWords = texts({
  add: ['New rule', '新建规则'],
  category: ['Category', '类别'],
  categories: ['Categories', '规则类别'],
  addCategory: ['New category', '新建类别'],
  enforced: ['Enforced', '强制执行'],
  advice: ['Advice only', '仅作建议'],
  toVerify: ['To verify', '待验证'],
  forAll: ['Safety rules for all agents', '所有智能体的安全规则'],
})

/** The server refuses the other keys of a listed rule. */
export function termsOf({ category, text, when, enforce, enabled }: Terms): Terms {
  return { category, text, when, enforce, enabled }
}

export function namesIn(names?: Schemas['RuleNames'] | null): string[] {
  return [names ?? []].flat()
}

/** A target names one of these at most. */
export const PLACES = ['host', 'path', 'connection'] as const
export type Place = (typeof PLACES)[number]

export function placeOf(target: Target): Place | undefined {
  return PLACES.find((place) => target[place] != null)
}

/** What a rule can do about a call. */
export const VERDICTS = ['deny', 'ask', 'warn'] as const

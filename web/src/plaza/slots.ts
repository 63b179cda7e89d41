// The blanks of a template, and the places in it, in plain words.

import { createGlobalState } from '@vueuse/core'
import type { Schemas, StepDocument } from '@/api/types'
import { useLoad } from '@/common/load'
import { useSkills } from '@/common/skills'
import { loadKinds } from '@/configuration/connections/connection'
import { say, texts, type Pair } from '@/language'
import { fieldsOf } from '@/schema/fields'
import { stepTitle } from '@/steps/describe'
import type { Template } from './plaza'

/** `bound` is what fills it, once it has been imported. */
export type Slot = Schemas['TemplateSlot'] & { bound?: unknown }

const SLOT_MARK = /<slot:(\w+)>/g

const useKinds = createGlobalState(() => useLoad(loadKinds))
export const kindNamed = (name?: string) => useKinds().data?.find(({ kind }) => kind === name)

export const slotKindNames = texts({
  connection: ['Connection', '连接'],
  collection: ['Knowledge collection', '知识库'],
  task: ['Task', '任务'],
  agent: ['Agent', '智能体'],
  pack: ['Skill pack', '技能包'],
  api: ['Imported API', '导入的 API'],
  value: ['Value', '内容'],
} satisfies Record<NonNullable<Slot['kind']>, Pair>)

const VALUE_NAMES: Partial<Record<Schemas['RemovalReason'], Pair>> = {
  secret: ['Secret', '凭据'],
  token: ['Token or password', '令牌或密码'],
  address: ['Address', '地址'],
  recipient: ['Recipient or contact', '收件人或联系方式'],
  sample: ['Data', '数据'],
}

function nounOf({ kind = 'value', why, connection_kinds: [first, ...others] = [] }: Slot): string {
  const title = (!others.length && kindNamed(first)?.title) || (why && VALUE_NAMES[why])
  return kind === 'connection' || kind === 'value' ? (title ? say(title) : slotKindNames[kind]) : slotKindNames[kind]
}

/** Such as "Database", with a number where the template has several. */
export function slotTitle(name: string, slots: Slot[]): string {
  const slot = slots.find((each) => each.name === name)
  if (!slot) return name === 'agent' ? slotKindNames.agent : name
  const alike = slots.filter((each) => nounOf(each) === nounOf(slot))
  return alike.length > 1 ? `${nounOf(slot)} ${alike.indexOf(slot) + 1}` : nounOf(slot)
}

/** What is bound to it or else its title. A bound value that was taken out as a secret is not spelt out. */
export function slotName(name: string, slots: Slot[]): string {
  const slot = slots.find((each) => each.name === name)
  return typeof slot?.bound === 'string' && !isSecret(slot) ? slot.bound : slotTitle(name, slots)
}

/** Those that are the importer's to fill: a recommended agent comes with its task. */
export function blanksOf({ slots = [], agent }: Template): Slot[] {
  return slots.filter(({ name }) => name !== 'agent' || !agent)
}

export const isSecret = ({ why }: Slot) => why === 'secret' || why === 'token'

export function spellSlots(text: string, slots: Slot[]): string {
  return text.replace(SLOT_MARK, (_, name: string) => `[${slotName(name, slots)}]`)
}

const PARTS: Record<string, Pair> = {
  task: ['The task', '任务'],
  agent: ['The agent', '智能体'],
  outside: ['The API', 'API'],
  rules: ['Rule', '规则'],
  triggers: ['Trigger', '触发条件'],
  inputs: ['Inputs', '输入参数'],
  alerts: ['Alerts', '告警'],
  name: ['Name', '名称'],
  description: ['Description', '说明'],
  category: ['Category', '分类'],
  tags: ['Tags', '标签'],
  contributor: ['Contributor', '贡献者'],
  note: ['What has changed', '更新说明'],
  when: ['Condition', '条件'],
  for_each: ['For each', '逐项循环'],
  default: ['Default', '默认值'],
  duties: ['Duties', '主要职责'],
  boundaries: ['Boundaries', '能力边界'],
  style: ['Style', '交互风格'],
  soul: ['Standing instructions', '角色设定'],
  skills: ['Skills', '技能'],
  model: ['Model', '模型'],
  connection: ['Connection', '连接'],
  connections: ['Connections', '连接'],
  collections: ['Knowledge', '知识库'],
  packs: ['Skill packs', '技能包'],
  channels: ['Channels', '通知渠道'],
}

export const partName = (key: string) => (Object.hasOwn(PARTS, key) ? say(PARTS[key]!) : key)

function withinStep(step: StepDocument, [key = '', parameter = '']: string[]): string[] {
  if (key !== 'with') return key ? [partName(key)] : []
  const fields = fieldsOf(useSkills().find(step.skill)?.schema ?? {})
  return [fields.find((field) => field.key === parameter)?.label ?? parameter]
}

/** `task.steps[0].with.url` becomes "Call an API › Address". */
export function describePlace(field: string, { task, slots = [] }: Pick<Template, 'task' | 'slots'>): string {
  const keys = field
    .replace(/^task\./, '')
    .split(/[.[\]]+/)
    .filter(Boolean)
  const [lane, index, ...rest] = keys
  const step = (lane === 'steps' || lane === 'on_failure') && task?.[lane]?.[Number(index)]
  const names = step ? [spellSlots(stepTitle(step), slots), ...withinStep(step, rest)] : keys.map(partName)
  return names
    .filter(Boolean)
    .join(' › ')
    .replace(/ › (\d+)(?= ›|$)/g, (_, place: string) => ` ${Number(place) + 1}`)
}

/** Each place once, and no more than a line's worth. */
export function describePlaces({ places = [] }: Slot, template: Pick<Template, 'task' | 'slots'>): string {
  const all = [...new Set(places.map((place) => describePlace(place, template)))]
  return all.slice(0, 3).join(say(['; ', '；'])) + (all.length > 3 ? ' …' : '')
}

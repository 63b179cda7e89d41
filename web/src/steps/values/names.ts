// What picked values are called.

import type { StepDocument, TaskDocument } from '@/api/types'
import { useSkills } from '@/common/skills'
import { say, texts, type Pair } from '@/language'
import { eventNames } from '@/tasks/events'
import { readReference, unwrap, type Reference } from './expression'
import { readTemplate } from './template'

export const valueWords = texts({
  input: ['Input', '输入'],
  state: ['Remembered from last time', '上次记住的值'],
  item: ['Current item', '当前项'],
  length: ['how many', '数量'],
  nth: (index: number) => (index ? [`item ${index + 1}`, `第 ${index + 1} 项`] : ['first', '第一项']),
  column: (key: string) => [`every ${key}`, `全部“${key}”`],
  joined: ['as text', '连成文字'],
  status: ['how it ended', '执行状态'],
  error: ['its error', '错误信息'],
})

const lastMonth = 'slot.date | shift("-1 month")'

export const DATES: Record<string, Pair> = {
  'slot.date': ["Today's date", '今天的日期'],
  'slot.yesterday': ["Yesterday's date", '昨天的日期'],
  'slot.tomorrow': ["Tomorrow's date", '明天的日期'],
  'slot.date | shift("-7 days")': ['The date a week ago', '一周前的日期'],
  'slot.date | strftime("%Y%m%d")': ["Today's date, digits only", '今天的日期（纯数字）'],
  'slot.date | strftime("%Y年%m月%d日")': ["Today's date, in Chinese", '今天的日期（年月日）'],
  'slot.date | strftime("%Y-%m")': ['This month', '本月'],
  'slot.date | strftime("%Y-%m-01")': ['First day of this month', '本月第一天'],
  [`${lastMonth} | strftime("%Y-%m")`]: ['Last month', '上个月'],
  [`${lastMonth} | strftime("%Y-%m-01")`]: ['First day of last month', '上个月第一天'],
  'slot.time | strftime("%H:%M")': ['Time of day', '运行时刻'],
  'slot.time': ['Date and time', '日期和时间'],
}

export const FAILURE: Record<string, Pair> = {
  'error.message': ['What went wrong', '失败原因'],
  'error.step': ['The step that failed', '失败的步骤'],
  'error.status': ['How the run ended', '运行的结束状态'],
}

export const FACTS: Record<string, Pair> = {
  'task.name': ['Task name', '任务名称'],
  'run.id': ['Run number', '运行编号'],
}

const NAMED = new Map<string, Pair>(
  Object.entries({ ...DATES, ...FAILURE, ...FACTS, index: ['Position in the list, from 0', '当前序号（从 0 起）'] }),
)

export function allSteps(document: TaskDocument): StepDocument[] {
  return [...(document.steps ?? []), ...(document.on_failure ?? [])]
}

export function stepTitle(step: StepDocument): string {
  return step.name?.trim() || useSkills().titleOf(step.skill) || (step.id ?? '')
}

/** What people call a key of the step's output, such as "Number of rows" for `count`. */
export function outputName(step: StepDocument | undefined, key: string): string {
  const label = useSkills().find(step?.skill)?.outputs[key]
  return label?.en ? say(label) : key
}

function pathNames({ path: [root, ...keys] }: Reference, document: TaskDocument): string[] | undefined {
  const named = (from: number) => keys.slice(from).map((key) => (typeof key === 'number' ? valueWords.nth(key) : key))
  if (root === 'item') return [valueWords.item, ...named(0)]
  if (root === 'state') return [valueWords.state, ...named(0)]
  const event = root === 'input' && eventNames(document, `${keys[0]}`, named(1)[0])
  if (event) return [...event, ...named(2)]
  if (root === 'input' && keys.length)
    return [valueWords.input, document.inputs?.[`${keys[0]}`]?.label || `${keys[0]}`, ...named(1)]
  if (root !== 'steps' || keys.length < 2) return undefined
  const step = allSteps(document).find(({ id }) => id === keys[0])
  const output = named(2).map((name, depth) => (depth ? name : outputName(step, name)))
  const aspect = keys[1] === 'status' || keys[1] === 'error' ? [valueWords[keys[1]]] : output
  return [step ? stepTitle(step) : say(['A removed step', '已删除的步骤']), ...aspect]
}

function filterNames({ name, argument }: Reference['filters'][number]): string[] | undefined {
  if (name === 'map' && argument !== undefined) return [valueWords.column(argument)]
  if (name === 'list' || (name === 'reject' && argument === 'none')) return []
  return name === 'length'
    ? [valueWords.length]
    : name === 'join' || name === 'readable'
      ? [valueWords.joined]
      : undefined
}

/** Such as `Read the table › Number of rows`. Nothing, for an expression that has no plain name. */
export function nameValue(source: string, document: TaskDocument): string | undefined {
  const expression = unwrap(source)
  const fixed = NAMED.get(expression.replaceAll("'", '"'))
  if (fixed) return say(fixed)
  const reference = readReference(expression)
  const names = reference && [pathNames(reference, document), ...reference.filters.map(filterNames)]
  return names?.every(Boolean) ? names.flat().join(' › ') : undefined
}

export function describeValue(source: string, document: TaskDocument): string {
  return nameValue(source, document) ?? unwrap(source)
}

export function describeTemplate(template: string, document: TaskDocument): string {
  return readTemplate(template)
    .map((part) => (typeof part === 'string' ? part : `[${describeValue(part.tag, document)}]`))
    .join('')
}

// A step in a few plain words.

import type { StepDocument, TaskDocument } from '@/api/types'
import { useSkills } from '@/common/skills'
import { plural, say, texts, type Pair } from '@/language'
import { describeDuration } from '@/schema/duration'
import { fieldsOf } from '@/schema/fields'
import { isUnfinished } from '@/schema/unfinished'
import { isGroup, readCondition, type Comparison, type Condition } from './conditions'
import { readLiteral } from './values/expression'
import { describeTemplate, describeValue } from './values/names'

export { stepTitle } from './values/names'

export const comparisonNames = texts({
  '==': ['is', '等于'],
  '!=': ['is not', '不等于'],
  '>': ['is greater than', '大于'],
  '>=': ['is at least', '大于或等于'],
  '<': ['is less than', '小于'],
  '<=': ['is at most', '小于或等于'],
  contains: ['contains', '包含'],
  lacks: ['does not contain', '不包含'],
  empty: ['is empty', '为空'],
  filled: ['is not empty', '不为空'],
  true: ['is true', '成立'],
  false: ['is false', '不成立'],
} satisfies Record<Comparison, Pair>)

/** Its main argument, such as the file that it reads. Empty while it has none. */
export function summarise(step: StepDocument, document: TaskDocument): string {
  const fields = fieldsOf(useSkills().find(step.skill)?.schema ?? {})
  const main =
    fields.find(({ isRequired, control }) => isRequired && control !== 'connection' && control !== 'agent') ??
    fields.find(({ key, control }) => control === 'code' && step.with?.[key])
  const value = main && step.with?.[main.key]
  if (value == null || isUnfinished(value) || main?.control === 'task') return ''
  if (Array.isArray(value)) return say([plural(value.length, 'item'), `${value.length} 项`])
  if (typeof value === 'object') return Object.keys(value).join(say([', ', '、']))
  const duration = main?.control === 'duration' ? describeDuration(String(value)) : undefined
  return duration ?? describeTemplate(String(value), document).replace(/\s+/g, ' ').slice(0, 120)
}

/** Empty for a step that always runs. */
export function describeCondition(step: StepDocument, document: TaskDocument): string {
  const side = (source: string) => {
    const literal = readLiteral(source)
    return typeof literal === 'string' ? `“${literal}”` : describeValue(source, document)
  }
  const describe = (condition: Condition): string => {
    if (isGroup(condition)) {
      const parts = condition.parts.map((part) => (isGroup(part) ? `(${describe(part)})` : describe(part)))
      return parts.join(say(condition.join === 'and' ? [' and ', ' 且 '] : [' or ', ' 或 ']))
    }
    const { left, comparison, right } = condition
    return [side(left), comparisonNames[comparison], ...(right ? [side(right)] : [])].join(' ')
  }
  return describe(readCondition(step.when))
}

/** The list that it goes through. Empty for a step that is no loop. */
export function describeLoop({ for_each: list }: StepDocument, document: TaskDocument): string {
  if (Array.isArray(list)) return say([plural(list.length, 'item'), `${list.length} 项`])
  return typeof list === 'string' ? describeValue(list, document) : ''
}

import type { Problem, TaskDocument } from '@/api/types'
import { useSkills } from '@/common/skills'
import { questionOf } from '@/graph/branch'
import { HEADS, type Graph, type Lane } from '@/graph/model'
import { texts } from '@/language'
import { fieldsOf } from '@/schema/fields'
import { explainUnfinished } from '@/schema/unfinished'

const t = texts({
  noCondition: ['Choose the condition to test', '请设置判断条件。'],
  empty: (label: string) => [`Fill in “${label}”.`, `请填写“${label}”。`],
  noList: ['Pick the list to go through', '请选择要逐项处理的列表。'],
})

/** A problem, and the node that it belongs to. */
export interface Finding extends Problem {
  key: string
  tone: 'bad' | 'warn'
}

/** Steps may have moved since `checked` was checked, so a problem follows its step's id. A removed step's is dropped. */
export function locate(problem: Problem, checked: TaskDocument, graph?: Graph): Omit<Finding, 'tone'> | undefined {
  const [, lane, index, rest = ''] = /^(steps|on_failure)\[(\d+)\](.*)$/s.exec(problem.field) ?? []
  if (!lane || !graph) return { ...problem, key: HEADS.steps }
  const node = graph.get(checked[lane as Lane]?.[Number(index)]?.id ?? '')
  if (!node?.step) return
  const isQuestion = node.kind === 'branch' && rest === '.with.value'
  const located = { ...explainUnfinished(problem), key: node.key, field: node.field + (isQuestion ? '.when' : rest) }
  // To the server, what is yet to be picked is a faulty template.
  if (isQuestion && !questionOf(node.step)) return { ...located, message: t.noCondition, remedy: '' }
  if (rest === '.for_each' && node.step.for_each === '') return { ...located, message: t.noList, remedy: '' }
  const fields = problem.code === 'missing' ? fieldsOf(useSkills().find(node.step.skill)?.schema ?? {}) : []
  const empty = fields.find(({ key }) => rest === `.with.${key}`)
  return empty ? { ...located, message: t.empty(empty.label), remedy: '' } : located
}

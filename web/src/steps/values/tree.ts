// The values that a step can pick, as a tree with a sample beside each.

import { isRecord } from '@/api/json'
import type { StepDocument, TaskDocument } from '@/api/types'
import { plural, say, texts, type Pair } from '@/language'
import type { Values } from '@/schema/fields'
import { eventNames, exampleEvents } from '@/tasks/events'
import { earlierSteps, handlesFailure } from '../earlier'
import { declaredState } from '../state'
import { evaluate, lengthOf } from './evaluate'
import { writeColumn, writeLiteral, writePath, type Path } from './expression'
import { DATES, FACTS, FAILURE, outputName, stepTitle, valueWords } from './names'

/** A branch opens, a value is picked, and a test runs that step. */
export interface ValueNode {
  label: string
  sample?: unknown
  children?: ValueNode[]
  /** The step that a top branch stands for. */
  step?: StepDocument
  source?: string
  test?: StepDocument
}

const DEEPEST = 12
const MOST_KEYS = 500

const t = texts({
  result: ['The whole result', '完整结果'],
  list: ['The whole list', '整个列表'],
  record: ['All of it', '全部内容'],
  length: ['How many', '数量'],
  first: ['First item', '第一项'],
  column: ['One column of all rows', '所有行的某一列'],
  joinedColumn: ['One column, as a line of text', '某一列连成文字'],
  readable: ['As text for a message, a row to a line', '写成消息文字（每行一条）'],
  joined: ['As a line of text', '连成文字'],
  status: ['How it ended', '执行状态'],
  error: ['Its error', '错误信息'],
  test: ['Test it to see its values', '测试这一步，查看它的值'],
  again: ['Test it again', '重新测试'],
  stale: ['It has changed since: test it again', '此步骤已修改，重新测试'],
  item: ['Current item', '当前项'],
  index: ['Position in the list, from 0', '当前序号（从 0 起）'],
  inputs: ["The task's inputs", '任务的输入'],
  dates: ['Dates, as of the run', '日期（以运行当天为准）'],
  failure: ['The failure', '失败信息'],
  task: ['This task', '本任务'],
})

export function previewOf(sample: unknown): string {
  if (sample === undefined) return ''
  if (sample === null || sample === '') return say(['(empty)', '（空）'])
  if (isRecord(sample))
    return say([plural(Object.keys(sample).length, 'field'), `${Object.keys(sample).length} 个字段`])
  if (!Array.isArray(sample)) return String(sample).slice(0, 120)
  const count = say([plural(lengthOf(sample), 'item'), `${lengthOf(sample)} 项`])
  const firsts = sample.slice(0, 5).filter((item) => item != null && typeof item !== 'object')
  return firsts.length ? `${count} · ${firsts.join(', ').slice(0, 120)}` : count
}

export function valueTree(
  document: TaskDocument,
  step: StepDocument,
  samples: Values,
  isStale: (step: StepDocument) => boolean,
): ValueNode[] {
  const sampleAt = (path: Path) => evaluate(writePath(path), samples)
  const leaf = (label: string, source: string): ValueNode => ({ label, source, sample: evaluate(source, samples) })
  const named = (names: Record<string, Pair>) => Object.entries(names).map(([source, name]) => leaf(say(name), source))
  const keysOf = (value: unknown) => (isRecord(value) ? Object.keys(value).slice(0, MOST_KEYS) : [])
  const joined = (list: string) => `${list} | reject("none") | join(${writeLiteral(say([', ', '、']))})`

  function inside(path: Path): ValueNode[] {
    const [source, value] = [writePath(path), sampleAt(path)]
    if (path.length > DEEPEST) return []
    if (!Array.isArray(value)) return keysOf(value).map((key) => node(key, [...path, key]))
    const length = leaf(t.length, `${source} | length`)
    if (!value.length) return [length]
    const columns = (label: string, finish: (list: string) => string): ValueNode => ({
      label,
      children: keysOf(value[0]).map((key) => leaf(key, finish(writeColumn(source, key)))),
    })
    const across = keysOf(value[0]).length
      ? [leaf(t.readable, `${source} | readable`), columns(t.column, String), columns(t.joinedColumn, joined)]
      : [leaf(t.joined, joined(source))]
    return [length, node(t.first, [...path, 0]), ...across]
  }

  function node(label: string, path: Path): ValueNode {
    const [whole, parts] = [leaf(label, writePath(path)), inside(path)]
    if (!parts.length) return whole
    const all = { ...whole, label: Array.isArray(whole.sample) ? t.list : t.record }
    return { label, sample: whole.sample, children: [all, ...parts] }
  }

  function stepNode(earlier: StepDocument): ValueNode {
    const at = (key: string): Path => ['steps', earlier.id ?? '', key]
    const hasSample = sampleAt(at('status')) === 'succeeded'
    const isDue = !hasSample || isStale(earlier)
    const test = { label: !hasSample ? t.test : isDue ? t.stale : t.again, test: earlier }
    const canFail = earlier.continue_on_error
    const values = [
      ...inside(at('output')).map((part) => ({ ...part, label: outputName(earlier, part.label) })),
      leaf(t.result, writePath(at('output'))),
      ...(canFail || earlier.when != null ? [leaf(t.status, writePath(at('status')))] : []),
      ...(canFail ? [leaf(t.error, writePath(at('error')))] : []),
    ]
    return { label: stepTitle(earlier), step: earlier, children: isDue ? [test, ...values] : [...values, test] }
  }

  function eventNode(key: string): ValueNode {
    const name = (field?: string) => eventNames(document, key, field)?.at(-1) ?? key
    return { label: name(), children: inside(['input', key]).map((part) => ({ ...part, label: name(part.label) })) }
  }

  const events = keysOf(exampleEvents(document))
  const item = [...inside(['item']), leaf(isRecord(samples.item) ? t.record : t.item, 'item'), leaf(t.index, 'index')]
  const inputs = [...new Set([...keysOf(document.inputs), ...keysOf(samples.input)])].filter(
    (name) => !events.includes(name),
  )
  return [
    { label: t.item, children: step.for_each != null && 'index' in samples ? item : [] },
    { label: t.failure, children: handlesFailure(document, step.id) ? named(FAILURE) : [] },
    ...earlierSteps(document, step.id).map(stepNode),
    ...events.map(eventNode),
    { label: valueWords.state, children: keysOf(declaredState(document)).map((name) => node(name, ['state', name])) },
    { label: t.inputs, children: inputs.map((name) => node(document.inputs?.[name]?.label || name, ['input', name])) },
    { label: t.dates, children: named(DATES) },
    { label: t.task, children: named(FACTS) },
  ].filter(({ children }) => children?.length)
}

/** Only the lists, and what may yet turn out to be one. Each stands directly under its step. */
export function onlyLists(tree: ValueNode[]): ValueNode[] {
  const lists = (node: ValueNode, trail: string[]): ValueNode[] => {
    const label = [...trail, ...(node.label === t.list ? [] : [node.label])]
    if (node.children) return node.children.flatMap((child) => lists(child, label))
    const mayBeList = node.sample === undefined && /^(steps|input)\b/.test(node.source ?? '')
    return node.test || mayBeList || Array.isArray(node.sample) ? [{ ...node, label: label.join(' › ') }] : []
  }
  const plainFirst = (one: ValueNode, other: ValueNode) => rank(one) - rank(other)
  const rank = ({ source, label }: ValueNode) => (label === t.again ? 3 : !source ? 0 : source.includes('|') ? 2 : 1)
  return tree
    .map((top) => ({ ...top, children: top.children?.flatMap((child) => lists(child, [])).sort(plainFirst) }))
    .filter(({ children }) => children?.length)
}

/** A branch that matches keeps all that is in it. */
export function search(nodes: ValueNode[], query: string): ValueNode[] {
  return nodes.flatMap((node) => {
    const shown = `${node.label} ${node.children ? '' : previewOf(node.sample)}`
    if (shown.toLowerCase().includes(query.toLowerCase())) return node
    const children = search(node.children ?? [], query)
    return children.length ? { ...node, children } : []
  })
}

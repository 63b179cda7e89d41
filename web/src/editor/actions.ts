// The edits as the user makes them: with a word when one is refused, and the selection following along.

import { useMessage } from 'naive-ui'
import type { Skill, StepDocument } from '@/api/types'
import { asking } from '@/graph/branch'
import { graphWords, titleOf } from '@/graph/describe'
import { endsOf } from '@/graph/model'
import { texts } from '@/language'
import { withNearestTable } from '@/schema/tables'
import { earlierSteps } from '@/steps/earlier'
import { newStep, newStepId } from '@/steps/newStep'
import { useEditor } from './editor'
import { addStep, canUnlink, link, linkRefusal, moveStep, removeStep, unlink, updateStep } from './edits'
import { parametersAfter, stepFrom, type SavedStep } from './saved/saved'

/** What the palette offers. */
export type Piece = Skill | SavedStep | 'branch' | 'loop'

const t = texts({
  cycle: ['These steps would wait for each other for ever.', '这样连接会让步骤互相等待，形成循环。'],
  lanes: ['The steps for a failure cannot be linked to the others.', '失败后执行的步骤不能与正常步骤相连。'],
  linked: ['These steps are already linked.', '这两个步骤已经相连。'],
  loopWhat: [
    'Select the step to repeat first, or drop “For each” on it.',
    '请先选中要重复的步骤，或把“逐项循环”拖到它上面。',
  ],
  freed: ['The steps of both arms no longer depend on that condition.', '两个分支里的步骤都不再受该条件限制。'],
  copyOf: (title: string) => [`${title} (copy)`, `${title}-副本`],
})

export function useActions() {
  const [editor, message] = [useEditor(), useMessage()]
  const { draft } = editor

  function insert(step: StepDocument, place?: string) {
    draft.document = addStep(draft.document, step, place)
    editor.selected = step.id
  }

  function insertNew(piece: Skill | SavedStep, place?: string) {
    const step = 'skill' in piece ? stepFrom(piece, draft.document) : newStep(piece, draft.document)
    const earlier = earlierSteps(addStep(draft.document, step, place), step.id)
    insert(withNearestTable({ ...step, with: parametersAfter(step.with, earlier) }, earlier), place)
  }

  function repeat(key = '') {
    const node = editor.graph?.get(key)
    if (node?.kind !== 'step' || !node.step) return void message.info(t.loopWhat)
    if (node.step.for_each == null) draft.document = updateStep(draft.document, node, { ...node.step, for_each: '' })
    editor.show(`${node.field}.for_each`, key)
  }

  function add(piece: Piece, place?: string) {
    if (piece === 'loop') repeat(place)
    else if (piece !== 'branch') insertNew(piece, place)
    else insert(asking({ id: newStepId('if', draft.document), name: graphWords.branch }, ''), place)
  }

  function duplicate() {
    const { node } = editor
    if (node?.kind !== 'step') return
    const id = newStepId(node.step?.skill || 'step', draft.document)
    insert({ ...node.step, id, name: t.copyOf(titleOf(node)) }, node.key)
  }

  function move(key: string, place: string) {
    draft.document = moveStep(draft.document, key, place)
  }

  function connect(source: string, target: string) {
    const refusal = editor.graph && linkRefusal(editor.graph, source, target)
    if (refusal) message.warning(t[refusal])
    else draft.document = link(draft.document, source, target)
  }

  function canRemove(key: string): boolean {
    const [{ graph }, ends] = [editor, endsOf(key)]
    if (!graph || !ends) return Boolean(graph?.get(key)?.step)
    return canUnlink(graph, ends[0]) && Boolean(graph.get(ends[1])?.needs.includes(ends[0]))
  }

  function remove(key = editor.selected) {
    if (!key || !canRemove(key)) return
    const guards = [...(editor.graph?.values() ?? [])].filter(({ step }) => step).flatMap(({ arms }) => arms)
    if (guards.some(({ branch }) => branch === key)) message.info(t.freed)
    const ends = endsOf(key)
    draft.document = ends ? unlink(draft.document, ...ends) : removeStep(draft.document, key)
    editor.selected = undefined
  }

  return { add, duplicate, move, connect, canRemove, remove }
}

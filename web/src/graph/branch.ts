// How "If / otherwise" is written. A skipped step does not skip the ones after it, so the condition is asked once, by a
// step that gives true or false, and every step of an arm has a `when` that begins by reading that answer.

import type { StepDocument } from '@/api/types'
import { combine, isGroup, readCondition, writeCondition, type Condition } from '@/steps/conditions'
import { readReference, STRING, unwrap, writePath } from '@/steps/values/expression'

export interface Arm {
  /** The id of the step that asks. */
  branch: string
  side: boolean
}

const QUESTION = /^\{\{ true if \((.*)\) else false \}\}$/s
/** Not a valid expression, so a task cannot run until its branch has a condition. */
const UNSET = '?'

export function asking(step: StepDocument, condition: unknown): StepDocument {
  return { ...step, skill: 'data.set', with: { value: `{{ true if (${String(condition || UNSET)}) else false }}` } }
}

/** A branch's condition, which may be empty; undefined for any other step. */
export function questionOf(step: StepDocument): string | undefined {
  const value = step.skill === 'data.set' && step.for_each == null && step.with?.value
  const question = typeof value === 'string' ? QUESTION.exec(value)?.[1] : undefined
  return question === UNSET ? '' : question
}

function guardOf(arms: Arm[]): string {
  return arms.map(({ branch, side }) => `${writePath(['steps', branch, 'output'])} == ${side}`).join(' and ')
}

function armOf(rule: Condition): Arm | undefined {
  if (isGroup(rule)) return
  const arm = { branch: String(readReference(rule.left)?.path[1]), side: rule.right === 'true' }
  return writeCondition(rule) === guardOf([arm]) ? arm : undefined
}

const listGuard = (arms: Arm[]) => `) if ${guardOf(arms)} else []`

/** The step as it is written inside these arms. */
export function withArms(step: StepDocument, arms: Arm[]): StepDocument {
  if (!arms.length) return step
  const guarded = { ...step, when: combine(guardOf(arms), step.when) }
  // A `when` that names the item is asked only after the list is read, and a skipped step has given no list.
  const namesItem = /(?<![.\w])(item|index)\b/.test(String(step.when).replace(new RegExp(STRING, 'g'), ''))
  if (!namesItem || typeof step.for_each !== 'string') return guarded
  return { ...guarded, for_each: `(${unwrap(step.for_each)}${listGuard(arms)}` }
}

/** A step is never changed in place, and each keystroke in a form reads the whole graph again. */
const readings = new WeakMap<StepDocument, { parts: Condition[]; guards: (Arm | undefined)[] }>()

function readWhen(step: StepDocument) {
  if (!readings.has(step)) {
    const { join, parts } = readCondition(step.when)
    readings.set(step, { parts, guards: join === 'and' ? parts.map(armOf) : [] })
  }
  return readings.get(step)!
}

/** The reverse of `withArms`. */
export function splitArms(written: StepDocument, branches: Set<string | undefined>): [StepDocument, Arm[]] {
  if (!branches.size || written.when == null) return [written, []]
  const { parts, guards } = readWhen(written)
  const arms: Arm[] = []
  for (const arm of guards) {
    if (!arm || !branches.has(arm.branch)) break
    arms.push(arm)
  }
  if (!arms.length) return [written, []]
  const step = { ...written, when: writeCondition({ join: 'and', parts: parts.slice(arms.length) }) }
  const [list, guard] = [written.for_each, listGuard(arms)]
  if (typeof list === 'string' && list.endsWith(guard)) step.for_each = list.slice(1, -guard.length)
  return [step, arms]
}

// The tables that a step's form can name, and their columns.

import { inject, provide, type InjectionKey } from 'vue'
import { isRecord } from '@/api/json'
import type { StepDocument } from '@/api/types'
import { useSkills } from '@/common/skills'
import { readReference, unwrap, wrap, writePath } from '@/steps/values/expression'
import { allSteps, describeValue, stepTitle } from '@/steps/values/names'
import type { Scope } from '@/steps/values/scope'
import { fieldsOf } from './fields'

const ROWS_SEARCHED = 100

type ValueOf = (key: string) => unknown
const VALUE_OF: InjectionKey<ValueOf> = Symbol('valueOf')

/** The value of a property of the nearest form that has it. */
export function useFormValues(): ValueOf {
  return inject(VALUE_OF, () => undefined)
}

export function provideFormValues(valueOf: ValueOf): void {
  const outer = useFormValues()
  provide(VALUE_OF, (key) => valueOf(key) ?? outer(key))
}

function givesTable(step: StepDocument): boolean {
  const outputs = useSkills().find(step.skill)?.outputs
  if (step.skill === 'http.request' && step.with?.paging == null) return false
  return step.for_each == null && !!outputs?.rows && !!outputs.columns
}

const rowsOf = (step: StepDocument) => writePath(['steps', step.id ?? '', 'output', 'rows'])

/** A new step that needs rows starts with those of the nearest table among the `earlier` steps. */
export function withNearestTable(step: StepDocument, earlier: StepDocument[]): StepDocument {
  const fields = fieldsOf(useSkills().find(step.skill)?.schema ?? {})
  const needsRows = fields.some(({ key, control, isRequired }) => key === 'rows' && control === 'rows' && isRequired)
  const table = needsRows && earlier.find(givesTable)
  return table ? { ...step, with: { rows: wrap(rowsOf(table)), ...step.with } } : step
}

/** The earlier steps that give a table, the nearest first, and then any other list of objects in the samples. */
export function tablesOf(scope: Scope): { value: string; label: string }[] {
  const steps = scope.tree(false).flatMap(({ step }) => (step && givesTable(step) ? step : []))
  const tables = new Map(steps.map((step) => [rowsOf(step), stepTitle(step)]))
  for (const { source, sample } of scope.tree(true).flatMap(({ children }) => children ?? [])) {
    const isTable = Array.isArray(sample) && isRecord(sample[0])
    if (source && isTable && !tables.has(source)) tables.set(source, describeValue(source, scope.document()))
  }
  return [...tables].map(([source, label]) => ({ value: wrap(source), label }))
}

/** `rows` is a list of objects, or a template that gives one. */
export function columnsOf(rows: unknown, scope?: Scope): string[] {
  const sampleOf = (source: string) => scope?.sampleOf(source)
  if (typeof rows === 'string') {
    const named = sampleOf(`${unwrap(rows).replace(/\.rows$/, '')}.columns`)
    return Array.isArray(named) ? named.map(String) : columnsOf([sampleOf(rows)].flat())
  }
  const records = Array.isArray(rows) ? rows.slice(0, ROWS_SEARCHED).filter(isRecord) : []
  return [...new Set(records.flatMap(Object.keys))]
}

/** The step whose output `rows` is taken from. */
export function sourceOf(rows: unknown, scope: Scope): StepDocument | undefined {
  const [root, id] = readReference(unwrap(String(rows)))?.path ?? []
  return root === 'steps' ? allSteps(scope.document()).find((step) => step.id === id) : undefined
}

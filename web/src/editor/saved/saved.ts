// Personal templates: a skill with its parameters, kept to be added to other tasks.

import { createSharedComposable } from '@vueuse/core'
import { api } from '@/api'
import { copyJson } from '@/api/json'
import type { Schemas, StepDocument, TaskDocument } from '@/api/types'
import { useLoad } from '@/common/load'
import { texts } from '@/language'
import { newStepId, unusedTitle } from '@/steps/newStep'
import { readReference } from '@/steps/values/expression'
import { loneExpression } from '@/steps/values/template'

export type SavedStep = Schemas['StepTemplate']

export const savedWords = texts({
  mine: ['My templates', '我的模板'],
  save: ['Save as my template', '存为我的模板'],
})

export const useSavedSteps = createSharedComposable(() => useLoad(async () => (await api.get('/step-templates')).items))

export function stepFrom({ name, skill, with: parameters }: SavedStep, document: TaskDocument): StepDocument {
  return { id: newStepId(skill, document), name: unusedTitle(name, document), skill, with: copyJson(parameters) }
}

/** A value picked from a step that does not come before it here is left to be picked again. Typed text is kept. */
export function parametersAfter(saved: StepDocument['with'], earlier: StepDocument[]): Record<string, unknown> {
  const isAvailable = (value: unknown) => {
    const [root, id] = readReference(loneExpression(value) ?? '')?.path ?? []
    return root !== 'steps' || earlier.some((step) => step.id === id)
  }
  return Object.fromEntries(Object.entries(saved ?? {}).filter(([, value]) => isAvailable(value)))
}

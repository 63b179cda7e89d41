// What a step's output rests on. Once any of it changes, the step's sample is stale.

import { writeJson } from '@/api/json'
import type { StepDocument, TaskDocument } from '@/api/types'
import type { Values } from '@/schema/fields'
import { allSteps } from './values/names'

/** Such as `steps.read` or `input["设备 名称"]`, inside JSON text. */
const READS = /(steps|input)(?:\.(\p{XID_Continue}+)|\[\\?["'](.+?)\\?["']\])/gu

export function settingsOf(step?: StepDocument): string {
  return writeJson([step?.skill ?? null, step?.with ?? {}, step?.for_each ?? null, step?.when ?? null])
}

/** The step's settings, and those of all the steps and the values of all the inputs that reach it. */
export function basisOf(step: StepDocument, document: TaskDocument, input: Values): string {
  const steps = new Map(allSteps(document).map((each) => [each.id, each]))
  const parts = new Set([settingsOf(step)])
  for (const part of parts) {
    for (const [, root, plain, quoted = ''] of part.matchAll(READS)) {
      const name = plain ?? quoted
      if (root === 'steps') parts.add(settingsOf(steps.get(name)))
      else parts.add(writeJson([name, input[name] ?? document.inputs?.[name]?.default ?? null]))
    }
  }
  return [...parts].join()
}

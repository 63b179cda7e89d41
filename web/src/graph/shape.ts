// A draft, or YAML that is being typed, can hold anything. The canvas and the forms take only what passes here.

import { isRecord } from '@/api/json'
import type { TaskDocument } from '@/api/types'

type Check = (value: unknown) => boolean

const isText: Check = (value) => typeof value === 'string'
const listOf = (check: Check) => (value: unknown) => Array.isArray(value) && value.every(check)
const recordOf = (check: Check) => (value: unknown) => isRecord(value) && Object.values(value).every(check)
const having = (checks: Record<string, Check>) => (value: unknown) => isRecord(value) && !wrongKey(value, checks)

function wrongKey(value: Record<string, unknown>, checks: Record<string, Check>): string | undefined {
  return Object.entries(checks).find(([key, check]) => value[key] != null && !check(value[key]))?.[0]
}

const STEP = { name: isText, skill: isText, with: isRecord, needs: listOf(isText) }
const TASK = {
  name: isText,
  description: isText,
  category: isText,
  alerts: isRecord,
  inputs: recordOf(having({ type: isText, label: isText, description: isText, choices: Array.isArray })),
  triggers: listOf(
    having({ schedule: isText, timezone: isText, calendar: isText, after: isText, file: isRecord, mqtt: isRecord }),
  ),
  steps: listOf(isRecord),
  on_failure: listOf(isRecord),
}

/** The first field that keeps the document from being drawn. */
export function misshapenField(document: TaskDocument): string | undefined {
  const key = wrongKey(document, TASK)
  if (key) return key
  const ids = new Set<string>()
  for (const lane of ['steps', 'on_failure'] as const) {
    for (const [index, step] of (document[lane] ?? []).entries()) {
      const { id } = step
      if (typeof id !== 'string' || !/^[\p{Alphabetic}\p{N}_-]+$/u.test(id) || ids.has(id))
        return `${lane}[${index}].id`
      ids.add(id)
      const key = wrongKey(step, STEP)
      if (key) return `${lane}[${index}].${key}`
    }
  }
}

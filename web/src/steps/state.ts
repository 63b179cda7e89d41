// What a task remembers: each step whose skill has `x-state` declares one value.

import type { TaskDocument } from '@/api/types'
import { useSkills } from '@/common/skills'
import type { Values } from '@/schema/fields'

/** Each name with its value for the first run. */
export function declaredState({ steps = [] }: TaskDocument): Values {
  const remembering = steps.filter((step) => useSkills().find(step.skill)?.schema['x-state'] && step.with?.name)
  return Object.fromEntries(remembering.map((step) => [String(step.with?.name), step.with?.initial ?? null]))
}

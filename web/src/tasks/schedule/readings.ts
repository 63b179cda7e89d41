// A saved task's schedules, as the server read them back.

import { writeJson } from '@/api/json'
import { timezone as serverZone } from '@/api/login'
import type { Schemas, Task } from '@/api/types'
import { entriesOf } from '../entries'

export type Trigger = Schemas['Trigger']
export type Reading = Schemas['Reading']

export const DEFAULT_CALENDAR = 'china'

export function previewOf({ schedule, timezone, calendar }: Trigger): Schemas['Preview'] {
  return { schedule: String(schedule ?? ''), timezone: timezone ?? serverZone.value, calendar }
}

/** None if the trigger has been edited, or if a draft's unreadable schedule has left the two lists out of step. */
export function savedReading(task: Task | undefined, trigger: Trigger): Reading | undefined {
  const saved = entriesOf(task?.triggers).filter(({ schedule }) => schedule != null)
  if (saved.length !== task?.schedules.length) return undefined
  return task.schedules[saved.findIndex((other) => writeJson(previewOf(other)) === writeJson(previewOf(trigger)))]
}

/** Whether a saved schedule, such as "every 3 days", counts from an earlier moment than a fresh reading does. */
export function keepsItsTimes(saved: Reading, fresh: Reading, isStarted: boolean): boolean {
  if (!isStarted && saved.is_interval) return false
  const [first = '', last = ''] = [fresh.next[0], saved.next.at(-1)]
  const isOutdated = saved.next.length > 1 && Date.parse(first) > Date.parse(last)
  return !isOutdated && !saved.next.includes(first)
}

export function nextFiring(task: Task): string | undefined {
  const firsts = task.state === 'started' ? task.schedules.flatMap(({ next }) => next.slice(0, 1)) : []
  return firsts.sort((one, other) => Date.parse(one) - Date.parse(other))[0]
}

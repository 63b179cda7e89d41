// A saved task's schedules, as the server read them back.

import { api } from '@/api'
import { writeJson } from '@/api/json'
import { timezone as serverZone } from '@/api/login'
import type { Schemas, Task } from '@/api/types'
import { formatTime } from '@/common/format'
import { language, texts, type Language } from '@/language'
import { entriesOf } from '../entries'

export type Trigger = Schemas['Trigger']
export type Reading = Schemas['Reading']

export const DEFAULT_CALENDAR = 'china'

const t = texts({ once: (time: string) => [`Once, at ${time}`, `仅一次：${time}`] })

const FIRST_FIRING = /(, first on |，首次在).*/

/** An interval's description ends with its first firing, which is shown elsewhere or long past. */
export function gist({ description }: Reading): string {
  return description.replace(FIRST_FIRING, '')
}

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
  if (!isStarted && FIRST_FIRING.test(saved.description)) return false
  const [first = '', last = ''] = [fresh.next[0], saved.next.at(-1)]
  const isOutdated = saved.next.length > 1 && Date.parse(first) > Date.parse(last)
  return !isOutdated && !saved.next.includes(first)
}

const gists = new Map<string, Promise<string | undefined>>()

/** Many tasks share a schedule and the list refreshes itself, so each is asked for once. */
function gistIn(lang: Language, trigger: Trigger): Promise<string | undefined> {
  const body = { ...previewOf(trigger), lang, count: 0 }
  const key = writeJson(body)
  const forget = () => void gists.delete(key)
  if (!gists.has(key)) gists.set(key, api.post('/schedules/preview', { body }).then(gist, forget))
  return gists.get(key)!
}

/** The server describes a saved schedule in the language in which it was typed. */
export async function translatedGist(trigger: Trigger, saved: Reading): Promise<string> {
  const typedIn = /\p{Script=Han}/u.test(saved.description) ? 'zh' : 'en'
  if (typedIn === language.value) return gist(saved)
  const [today, translated] = await Promise.all([gistIn(typedIn, trigger), gistIn(language.value, trigger)])
  // "Tomorrow at 9" may no longer mean what it did when it was saved.
  if (translated && today === gist(saved)) return translated
  return saved.next.length === 1 ? t.once(formatTime(saved.next[0]!, saved.timezone)) : gist(saved)
}

export function nextFiring(task: Task): string | undefined {
  const firsts = task.state === 'started' ? task.schedules.flatMap(({ next }) => next.slice(0, 1)) : []
  return firsts.sort((one, other) => Date.parse(one) - Date.parse(other))[0]
}

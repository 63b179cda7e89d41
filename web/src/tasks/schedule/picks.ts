// What the picker writes into the schedule box.

import type { Pair } from '@/language'

export type Repeat = 'interval' | 'daily' | 'workingDays' | 'weekly' | 'monthly' | 'once'

export interface Picks {
  count: number
  unit: 'minute' | 'hour'
  /** 0 is Monday. */
  weekdays: number[]
  /** From 1 to `LAST_DAY`. */
  days: number[]
  date: string
  time: string
}

export const LAST_DAY = 32
export const WEEKDAYS = [
  ['Monday', '一'],
  ['Tuesday', '二'],
  ['Wednesday', '三'],
  ['Thursday', '四'],
  ['Friday', '五'],
  ['Saturday', '六'],
  ['Sunday', '日'],
] as const

const SUFFIXES: Record<string, string> = { one: 'st', two: 'nd', few: 'rd', other: 'th' }
const ordinals = new Intl.PluralRules('en', { type: 'ordinal' })

export function dayName(day: number): Pair {
  return day === LAST_DAY ? ['last day', '最后一天'] : [`${day}${SUFFIXES[ordinals.select(day)]}`, `${day}号`]
}

function listed(numbers: number[], name: (number: number) => Pair): Pair {
  const names = [...numbers].sort((one, other) => one - other).map(name)
  return [new Intl.ListFormat('en-GB').format(names.map(([en]) => en)), names.map(([, zh]) => zh).join('、')]
}

export function wordsFor(repeat: Repeat, { count, unit, weekdays, days, date, time }: Picks): Pair {
  switch (repeat) {
    case 'interval':
      return [
        count === 1 ? `every ${unit}` : `every ${count} ${unit}s`,
        `每${count}${unit === 'hour' ? '小时' : '分钟'}`,
      ]
    case 'daily':
      return [`every day at ${time}`, `每天 ${time}`]
    case 'workingDays':
      return [`every working day at ${time}`, `每个工作日 ${time}`]
    case 'weekly': {
      const [en, zh] = listed(weekdays, (day) => WEEKDAYS[day]!)
      return [`every ${en} at ${time}`, `每周${zh} ${time}`]
    }
    case 'monthly': {
      const [en, zh] = listed(days, dayName)
      return [`every month on the ${en} at ${time}`, `每月${zh} ${time}`]
    }
    case 'once': {
      const [year, month, day] = date.split('-').map(Number)
      return [`on ${date} at ${time}`, `${year}年${month}月${day}日 ${time}`]
    }
  }
}

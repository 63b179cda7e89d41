// The server keeps a year day by day, but people announce and enter holidays as spans.

import type { Schemas } from '@/api/types'
import { texts } from '@/language'

export interface Holiday {
  name: string
  from: string
  /** Empty for a single day. */
  to: string
}

const t = texts({
  unnamed: ['Give the holiday a name.', '请填写节日名称。'],
  outside: (year: number) => [`Choose a date in ${year}.`, `请选择 ${year} 年内的日期。`],
  backwards: ['The last day is before the first.', '结束日期早于开始日期。'],
  taken: (date: string, name: string) => [
    `${date} is already a day off, for ${name}.`,
    `${date} 已是“${name}”的假期。`,
  ],
})

const dayAfter = (date: string) => new Date(Date.parse(date) + 86_400_000).toISOString().slice(0, 10)

export function spansOf(days: Record<string, string>): Holiday[] {
  const spans: Holiday[] = []
  for (const [date, name] of Object.entries(days).sort(([one], [other]) => one.localeCompare(other))) {
    const last = spans.at(-1)
    if (last?.name === name && dayAfter(last.to) === date) last.to = date
    else spans.push({ name, from: date, to: date })
  }
  return spans
}

/** The year as the server takes it, and what is wrong, by row. Blank rows are left out. */
export function yearOf(year: number, spans: Holiday[], workdays: string[]) {
  const holidays: Record<string, string> = {}
  const isOutside = (date: string) => !date.startsWith(`${year}-`)
  const clash = (date: string) => holidays[date] && t.taken(date, holidays[date])

  function addSpan(span: Holiday): string | undefined {
    const [name, from, to] = [span.name.trim(), span.from, span.to || span.from]
    if (!name) return to && t.unnamed
    if (isOutside(from) || isOutside(to)) return t.outside(year)
    if (to < from) return t.backwards
    for (let date = from; date <= to; date = dayAfter(date)) {
      if (holidays[date]) return clash(date)
      holidays[date] = name
    }
  }

  const faults = [
    ...spans.map((span, index) => ({ field: `holidays[${index}]`, message: addSpan(span) })),
    ...workdays.map((date, index) => ({
      field: `workdays[${index}]`,
      message: date && (isOutside(date) ? t.outside(year) : clash(date)),
    })),
  ].flatMap(({ field, message }) => (message ? [{ field, message }] : []))
  const days: Schemas['CalendarYear'] = { holidays, workdays: workdays.filter(Boolean) }
  return { days, faults }
}

// Months are `2027-01` and days `2027-01-04`, in no zone; UTC is only for the arithmetic.

const DAY = 86_400_000

export function shiftMonth(month: string, by: number): string {
  const first = new Date(`${month}-01`)
  first.setUTCMonth(first.getUTCMonth() + by)
  return first.toISOString().slice(0, 7)
}

/** Weeks from Monday, with null for a day of another month. */
export function weeksOf(month: string): (string | null)[][] {
  const first = new Date(`${month}-01`)
  const monday = first.getTime() - ((first.getUTCDay() + 6) % 7) * DAY
  const dayAt = (offset: number) => {
    const day = new Date(monday + offset * DAY).toISOString().slice(0, 10)
    return day.startsWith(month) ? day : null
  }
  const weeks = Array.from({ length: 6 }, (_, week) => Array.from({ length: 7 }, (_, day) => dayAt(week * 7 + day)))
  return weeks.filter((week) => week.some(Boolean))
}

/** A range that holds what is left of the month in any zone. With no `after`, the server counts from its own now. */
export function rangeOf(month: string, now: number): { after?: string; until: string } {
  const after = Date.parse(`${month}-01`) - DAY
  const until = new Date(Date.parse(`${shiftMonth(month, 1)}-01`) + DAY).toISOString()
  return after > now ? { after: new Date(after).toISOString(), until } : { until }
}

/** `08:30:00` is shown as `08:30`. */
export function shortClock(clock: string): string {
  return clock.replace(/^(\d\d:\d\d):00$/, '$1')
}

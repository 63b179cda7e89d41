// Times are shown in the server's zone, so that colleagues see the same ones as each other and as the schedules.

import { useTimestamp } from '@vueuse/core'
import { timezone } from '@/api/login'
import { language, say } from '@/language'

type Instant = string | number | Date

const now = useTimestamp({ interval: 1000 })
const formats = new Map<string, Intl.DateTimeFormat>()

/** Making a format is slow, and a log asks for thousands. */
function format(at: Instant, locale: string, options: Intl.DateTimeFormatOptions): string {
  const key = [locale, ...Object.entries(options)].join()
  if (!formats.has(key)) formats.set(key, new Intl.DateTimeFormat(locale, options))
  return formats.get(key)!.format(new Date(at))
}

/** `2027-01-04`, which is how Swedish writes it. */
export function formatDate(at: Instant, timeZone = timezone.value): string {
  return format(at, 'sv', { dateStyle: 'short', timeZone })
}

/** `08:30:00` */
export function formatClock(at: Instant, timeZone = timezone.value): string {
  return format(at, 'sv', { timeStyle: 'medium', timeZone })
}

export function formatTime(at: Instant, timeZone = timezone.value): string {
  return `${formatDate(at, timeZone)} ${formatClock(at, timeZone)}`
}

export function formatWeekday(at: Instant, timeZone = timezone.value): string {
  return format(at, language.value, { weekday: 'short', timeZone })
}

const SPANS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
  ['second', 1],
] as const

/** `5 minutes ago` or `in 2 hours`. What shows it keeps itself up to date. */
export function formatRelative(at: Instant): string {
  const seconds = (new Date(at).getTime() - now.value) / 1000
  if (Math.abs(seconds) < 2) return say(['just now', '刚刚'])
  const [unit, length] = SPANS.find(([, length]) => Math.abs(seconds) >= length) ?? SPANS[3]
  return new Intl.RelativeTimeFormat(language.value).format(Math.round(seconds / length), unit)
}

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ${say(['ms', '毫秒'])}`
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} ${say(['s', '秒'])}`
  const seconds = Math.round(ms / 1000)
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60]
  return hours
    ? say([`${hours} h ${minutes} min`, `${hours} 小时 ${minutes} 分`])
    : say([`${minutes} min ${seconds % 60} s`, `${minutes} 分 ${seconds % 60} 秒`])
}

export function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(bytes || 1) / 10), 4)
  return `${(bytes / 1024 ** power).toFixed(power && 1)} ${['B', 'KB', 'MB', 'GB', 'TB'][power]}`
}

/** `4.8 GB / 23.5 GB`, if both are known. */
export function formatShare(used?: number | null, total?: number | null): string | undefined {
  return used != null && total ? `${formatBytes(used)} / ${formatBytes(total)}` : undefined
}

export function formatCount(count: number): string {
  return count.toLocaleString('en')
}

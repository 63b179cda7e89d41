import { plural, say } from '@/language'
import { readTypedNumber } from '@/steps/values/expression'

export const UNITS = {
  s: { seconds: 1, en: 'second', zh: '秒', written: /^(s|secs?|seconds?|秒钟?|)$/ },
  m: { seconds: 60, en: 'minute', zh: '分钟', written: /^(m|mins?|minutes?|分钟?)$/ },
  h: { seconds: 3600, en: 'hour', zh: '小时', written: /^(h|hrs?|hours?|个?小时)$/ },
  d: { seconds: 86_400, en: 'day', zh: '天', written: /^(d|days?|天)$/ },
}

export type Unit = keyof typeof UNITS

export interface Duration {
  amount: string
  unit: Unit
}

/** In the smallest unit that it names, so `1h30m` is 90 minutes. */
export function readDuration(text: string): Duration | undefined {
  if (!/^[\d.]/.test(text)) return undefined
  let [seconds, unit]: [number, Unit] = [0, 'd']
  for (const [, amount, written = ''] of text.toLowerCase().matchAll(/([\d.]+)\s*([^\d.]*)/g)) {
    const name = written.trim()
    const named = name === 'ms' ? 's' : (Object.keys(UNITS) as Unit[]).find((key) => UNITS[key].written.test(name))
    if (!named || Number.isNaN(Number(amount))) return undefined
    seconds += Number(amount) * (name === 'ms' ? 0.001 : UNITS[named].seconds)
    if (UNITS[named].seconds < UNITS[unit].seconds) unit = named
  }
  return { amount: String(Number((seconds / UNITS[unit].seconds).toFixed(6))), unit }
}

/** What is no number stays as typed, for the server to read or refuse. The server takes no fraction of a day. */
export function writeDuration({ amount, unit }: Duration): string | null {
  const number = Number(readTypedNumber(amount))
  if (!(number >= 0)) return amount.trim() || null
  return unit === 'd' && !Number.isInteger(number) ? `${Number((number * 24).toFixed(6))}h` : `${number}${unit}`
}

export function describeDuration(text: string): string | undefined {
  const duration = readDuration(text)
  if (!duration) return undefined
  const { en, zh } = UNITS[duration.unit]
  return say([plural(Number(duration.amount), en), `${duration.amount} ${zh}`])
}

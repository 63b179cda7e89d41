import { isRecord, writeJson } from '@/api/json'

/** Characters that draw nothing or turn the text around, with which a call could look like another. */
const UNSEEN = /(?![\n\t])[\p{Cc}\p{Cf}]/gu

/** A value in full, as a person is asked to approve it. */
export function exactly(value: unknown): string {
  const text = typeof value === 'string' && value.trim() ? value : writeJson(value, 2)
  return text.replace(UNSEEN, (unseen) => `\\u{${unseen.codePointAt(0)!.toString(16)}}`)
}

export function entriesOf(values: unknown): [string, unknown][] {
  return isRecord(values) ? Object.entries(values) : []
}

/** Enough to tell one call from another. */
export function gistOf(values: unknown): string {
  const texts = entriesOf(values).flatMap(([, value]) => (typeof value === 'string' ? value.slice(0, 120) : []))
  return texts.slice(0, 2).join(' · ')
}

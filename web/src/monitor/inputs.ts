import { parseJson, writeJson } from '@/api/json'
import type { Schemas } from '@/api/types'

type InputType = Schemas['InputType']

const isStructured = (value: unknown) => typeof value === 'object' && value !== null

export function showValue(value: unknown): string {
  if (value == null) return ''
  return typeof value === 'string' ? value : writeJson(value, 2)
}

/** Text that does not fit its type is sent as it is, for the server to refuse at its field. */
export function readValue(text: string, type: InputType = 'string'): unknown {
  if (!text.trim()) return undefined
  if (type === 'string' || type === 'date') return text
  if (type === 'array' && !text.trim().startsWith('[')) {
    return text.split('\n').flatMap((line) => line.trim() || [])
  }
  try {
    const value = parseJson(type === 'array' || type === 'object' ? text : text.normalize('NFKC'))
    return isStructured(value) || typeof value === 'bigint' || Number.isFinite(value) ? value : text
  } catch {
    return text
  }
}

/** A list of plain texts goes one to a line, if that reads back the same. */
export function writeValue(value: unknown, type?: InputType): string {
  const lines = Array.isArray(value) ? value.join('\n') : ''
  return lines && writeJson(readValue(lines, type)) === writeJson(value) ? lines : showValue(value)
}

import { isRecord, parseJson, writeJson } from '@/api/json'
import { readUnfinished, unfinished } from './unfinished'

export interface NamedValue {
  name: string
  value: unknown
  isText: boolean
}

function entriesOf(value: unknown): [string, unknown][] {
  try {
    return isRecord(value) ? Object.entries(value) : [...(parseJson(readUnfinished('pairs', value) ?? '[]') as [])]
  } catch {
    return [['', value]]
  }
}

export function readPairs(value: unknown): NamedValue[] {
  return entriesOf(value).map(([name, value]) => ({ name, value, isText: typeof value === 'string' }))
}

export function writePairs(pairs: NamedValue[]): unknown {
  const entries = pairs
    .map(({ name, value }) => [name, value ?? null] as const)
    .filter(([name, value]) => name || (value ?? '') !== '')
  const names = new Set(entries.map(([name]) => name))
  if (names.has('') || names.size < entries.length) return unfinished('pairs', writeJson(entries))
  return entries.length ? Object.fromEntries(entries) : undefined
}

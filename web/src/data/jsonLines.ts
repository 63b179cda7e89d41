import { writeJson } from '@/api/json'
import { isScalar, startOf, type Fields } from './shape'

export interface JsonLine {
  indent: string
  key: string
  value: string
  /** The value's `typeof`, which gives its colour. */
  kind: string
  comma: string
  /** How many characters of a long text are left out. */
  omitted: number
}

const LONGEST_TEXT = 2000

function* linesOf(value: unknown, indent: string, key: string, comma: string): Generator<JsonLine> {
  const line = { indent, key, kind: value === null ? 'null' : typeof value, comma, omitted: 0 }
  if (typeof value === 'string') {
    const start = startOf(value, LONGEST_TEXT)
    return yield { ...line, value: writeJson(start), omitted: value.length - start.length }
  }
  if (isScalar(value)) return yield { ...line, value: writeJson(value) }

  const names = Array.isArray(value) ? undefined : Object.keys(value as Fields)
  const { length } = names ?? (value as unknown[])
  const [open, close] = names ? ['{', '}'] : ['[', ']']
  if (!length) return yield { ...line, value: open + close }
  yield { ...line, value: open, comma: '' }
  for (let index = 0; index < length; index++) {
    const name = names?.[index]
    const label = name === undefined ? '' : `${writeJson(startOf(name, LONGEST_TEXT))}: `
    yield* linesOf((value as Fields)[name ?? index], `${indent}  `, label, index < length - 1 ? ',' : '')
  }
  yield { ...line, key: '', value: close }
}

/** The first lines of a value's JSON, at a cost that does not grow with the rest. */
export function jsonLines(value: unknown, most: number): { lines: JsonLine[]; hasMore: boolean } {
  const lines: JsonLine[] = []
  for (const line of linesOf(value, '', '', '')) {
    if (lines.length === most) return { lines, hasMore: true }
    lines.push(line)
  }
  return { lines, hasMore: false }
}

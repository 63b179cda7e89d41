// What is half typed goes into the document behind a mark that no template may hold. So it outlives its form and
// is kept in a draft, but the server will not run it.

import { isRecord } from '@/api/json'
import type { Problem } from '@/api/types'
import { texts } from '@/language'

type Kind = 'json' | 'pairs'

const t = texts({
  json: [
    'This is not valid JSON yet. Check its quotes, commas and brackets.',
    '还不是有效的 JSON，请检查引号、逗号和括号（须为英文标点）。',
  ],
  pairs: ['Give each value a name of its own.', '每个值都要有名称，且名称不能重复。'],
})

const mark = (kind: Kind) => `{% unfinished ${kind} %}`

export function unfinished(kind: Kind, text: string): string {
  return mark(kind) + text
}

export function readUnfinished(kind: Kind, value: unknown): string | undefined {
  return typeof value === 'string' && value.startsWith(mark(kind)) ? value.slice(mark(kind).length) : undefined
}

export function isUnfinished(value: unknown): boolean {
  return (readUnfinished('json', value) ?? readUnfinished('pairs', value)) !== undefined
}

/** What is left to do in a value, or in one of its pairs. */
export function describeUnfinished(value: unknown): string | undefined {
  if (readUnfinished('pairs', value) !== undefined) return t.pairs
  return [value, ...(isRecord(value) ? Object.values(value) : [])].some(isUnfinished) ? t.json : undefined
}

/** The server's complaint about the mark, in the field's own words. Any other problem is left as it is. */
export function explainUnfinished(problem: Problem): Problem {
  const kind = (['json', 'pairs'] as const).find((each) => problem.message.includes(mark(each)))
  return kind ? { ...problem, message: t[kind], remedy: '' } : problem
}

// What is half typed goes into the document behind a mark that no template may hold. So it outlives its form and
// is kept in a draft, but the server will not run it.

type Kind = 'json' | 'pairs'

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

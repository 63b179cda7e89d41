// A template as people see it: text mixed with chips.

import { readLiteral, STRING, unwrap, wrap, writeLiteral } from './expression'

/** A chip keeps its tag as it was written, braces and all, so one that is not understood survives. */
export type Part = string | { tag: string }

const RAW = String.raw`\{% *raw *%\}([^]*?)\{% *endraw *%\}`
const TAGS = [String.raw`\{\{(?:${STRING}|[^"'])*?\}\}`, String.raw`\{%(?:${STRING}|[^"'])*?%\}`, '\\{#[^]*?#\\}']
const TAG = new RegExp([RAW, ...TAGS, '\\{[{%][^]*'].join('|'), 'g')

export function hasTemplate(text: string): boolean {
  return /\{[{%]/.test(text)
}

/** Joins neighbouring texts and drops empty ones. */
export function tidy(parts: Part[]): Part[] {
  const tidied: Part[] = []
  for (const part of parts) {
    if (typeof part === 'string' && typeof tidied.at(-1) === 'string') tidied.push(`${tidied.pop()}${part}`)
    else if (part) tidied.push(part)
  }
  return tidied
}

export function readTemplate(template: string): Part[] {
  if (!hasTemplate(template)) return tidy([template])
  const parts: Part[] = []
  let end = 0
  for (const { 0: tag, 1: raw, index } of template.matchAll(TAG)) {
    const literal = /^\{\{[^-]/.test(tag) ? readLiteral(unwrap(tag)) : undefined
    parts.push(template.slice(end, index), raw ?? (typeof literal === 'string' ? literal : { tag }))
    end = index + tag.length
  }
  return tidy([...parts, template.slice(end)])
}

/** A lone chip keeps its value's type, unless `asText` says otherwise. Typed braces come out as typed. */
export function writeTemplate(untidy: Part[], asText = false): string {
  const parts = tidy(untidy)
  if (parts.every((part) => typeof part === 'string' && !hasTemplate(part))) return parts.join('')
  const escape = (text: string, isLast: boolean) =>
    text.replace(isLast ? /\{+[{%#]+/g : /\{+(?:[{%#]+|$)/g, (braces) => wrap(writeLiteral(braces)))
  const written = parts.map((part, at) => (typeof part === 'string' ? escape(part, at === parts.length - 1) : part.tag))
  return written.join('') + (asText && parts.length === 1 && typeof parts[0] !== 'string' ? wrap('""') : '')
}

/** The expression of a value that is exactly one chip. */
export function loneExpression(value: unknown): string | undefined {
  const [part, ...rest] = typeof value === 'string' ? readTemplate(value) : []
  return typeof part === 'object' && !rest.length && part.tag.startsWith('{{') ? unwrap(part.tag) : undefined
}

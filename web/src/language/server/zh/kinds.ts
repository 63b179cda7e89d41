// What can stand after the colon in `{name:kind}`. The crate `language` has the same kinds, for alerts.

import { formatTime } from '@/common/format'
import type { Converter } from '../translator'
import terms from './terms.json'

function lookUp(words: Record<string, string>, word: string): string | undefined {
  return Object.hasOwn(words, word) ? words[word] : undefined
}

function each(parts: string[], convert: (part: string) => string | undefined, separator: string): string | undefined {
  const converted = parts.map(convert)
  return converted.includes(undefined) ? undefined : converted.join(separator)
}

const UNITS = [
  [86_400, '天'],
  [3600, '小时'],
  [60, '分钟'],
] as const

/** Rust writes `600s` or `1.5s`, and `500ms` below a second. */
function span(text: string): string | undefined {
  const [, amount, unit] = /^([\d.]+)(m?s)$/.exec(text) ?? []
  if (unit !== 's') return unit && `${amount} 毫秒`
  const [length, name] = UNITS.find(([length]) => Number(amount) % length === 0) ?? [1, '秒']
  return `${Number(amount) / length} ${name}`
}

function httpStatus(text: string): string | undefined {
  const code = /^(\d{3})(?: [\w <>'-]+)?$/.exec(text)?.[1]
  const name = code && lookUp(terms.httpStatus, code)
  return name ? `${code}（${name}）` : code
}

export const kinds: Record<string, Converter> = {
  /** A sentence in its own right, which stays as it is if it is unknown. */
  said: (text, { read }) => read(text) ?? text,
  /** The same, for an entry with too little fixed text to be sure of. */
  known: (text, { read }) => read(text),
  /** Another system's words, or a person's. */
  foreign: (text) => text,
  /** Detail for programmers, which is left out. It ends with its sentence, or before a template's place. */
  hidden: (text) => (/\. | in `/.test(text) ? undefined : ''),
  /** A problem with a value whose keys a user chose. */
  theirs: (text, { read }) => read(text, true),
  problems: (text, { read }) => each(text.split('; '), (one) => read(one.replace(/^: /, ''), true) ?? one, '；'),

  key: (text, { hasUsersKeys }) =>
    text.includes('`') ? undefined : (!hasUsersKeys && lookUp(terms.label, text)) || text,
  word: (text) => (/^[^\s`]+$/.test(text) ? text : undefined),
  names: (text) => text.replaceAll('`, `', '”“'),
  choices: (text) => (/^(one of )?`[^.]*`$/.test(text) ? text.match(/(?<=`)\w+(?=`)/g)?.join('、') : undefined),
  number: (text) => (/^-?[\d.]+$/.test(text) ? text : undefined),
  /** The server counts a loop's items from 0. */
  place: (text) => (/^\d+$/.test(text) ? String(Number(text) + 1) : undefined),
  time: (text) => (/^\d{4}-\d\d-\d\dT\S+$/.test(text) && Date.parse(text) ? formatTime(text) : undefined),
  span,
  httpStatus,
  type: (text) => lookUp(terms.type, text) ?? each(text.split(/ or (?!false)/), (one) => lookUp(terms.type, one), '或'),
  token: (text) => (/^`[^`]+`$/.test(text) ? `“${text.slice(1, -1)}”` : lookUp(terms.token, text)),
  ...Object.fromEntries(
    (['status', 'thing', 'remark', 'wait', 'verb', 'address', 'connection', 'cron', 'value'] as const).map((kind) => [
      kind,
      (text: string) => lookUp(terms[kind], text),
    ]),
  ),
}

// The expressions that stand for picked values: a path, such as `steps.read.output.rows[0]["设备 名称"]`, and filters.

import { parseJson, writeJson } from '@/api/json'

export type Path = (string | number)[]
export type Literal = string | number | bigint | boolean | null

export interface Reference {
  path: Path
  filters: { name: string; argument?: string }[]
}

export const STRING = String.raw`"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'`
const NAME = String.raw`[\p{XID_Start}_]\p{XID_Continue}*`
const IS_NAME = new RegExp(`^${NAME}$`, 'u')
const IS_STRING = new RegExp(`^(?:${STRING})$`)
const KEY = new RegExp(String.raw`(?:^|\.)(${NAME})|\[(\d+)\]|\[(${STRING})\]`, 'guy')
const FILTER = new RegExp(String.raw`\s*\|\s*(\w+)(?:\((?:attribute=|["']attr["'],\s*)?(${STRING})\))?`, 'gy')
const CONSTANTS = new Map<string, Literal>(Object.entries({ true: true, false: false, none: null }))

function readNumber(text: string): number | bigint | undefined {
  const isNumber = /^-?(0|[1-9]\d*)(\.\d+)?(e[-+]?\d{1,2})?$/i.test(text)
  return isNumber ? (parseJson(text) as number | bigint) : undefined
}

/** As people type one: in full-width digits, or as `.5`, `05` or `5.`. */
export function readTypedNumber(typed: string): number | bigint | undefined {
  const text = typed.normalize('NFKC').replace('。', '.').trim()
  return readNumber(
    text
      .replace(/^(-?)0*(?=\d)/, '$1')
      .replace(/(?<!\d)\.(?=\d)/, '0.')
      .replace(/(\d)\.$/, '$1'),
  )
}

export function readLiteral(source: string): Literal | undefined {
  if (CONSTANTS.has(source.toLowerCase())) return CONSTANTS.get(source.toLowerCase())
  if (!IS_STRING.test(source)) return readNumber(source)
  const asJson = (found: string) => (found === "\\'" ? "'" : found.length > 1 ? found : writeJson(found).slice(1, -1))
  try {
    return parseJson(`"${source.slice(1, -1).replace(/\\.|["\n\r\t]/g, asJson)}"`) as string
  } catch {
    return undefined
  }
}

export function writeLiteral(value: Literal): string {
  return value === null ? 'none' : writeJson(value)
}

/** `items`, `keys` and `values` go in brackets, since after a dot Jinja can take them for a map's methods. */
export function writePath([root, ...keys]: Path): string {
  const isPlain = (key: string | number) => IS_NAME.test(`${key}`) && !/^(items|keys|values)$/.test(`${key}`)
  return root + keys.map((key) => (isPlain(key) ? `.${key}` : `[${writeJson(key)}]`)).join('')
}

/** One field of every row. `attribute=` would read a dot or a number in its name as a path. */
export function writeColumn(list: string, key: string): string {
  return `${list} | map(${/\.|^\+?\d*$/.test(key) ? '"attr", ' : 'attribute='}${writeJson(key)}) | list`
}

/** Nothing, if the expression is more than a path with simple filters. */
export function readReference(source: string): Reference | undefined {
  const length = (matches: RegExpMatchArray[]) => matches.reduce((sum, [text]) => sum + text.length, 0)
  const text = (quoted?: string) => quoted && String(readLiteral(quoted))
  const keys = [...source.matchAll(KEY)]
  const filters = [...source.slice(length(keys)).matchAll(FILTER)]
  if (!keys[0]?.[1] || length(keys) + length(filters) < source.length) return undefined
  return {
    path: keys.map(([, name, index, quoted]) => name ?? text(quoted) ?? Number(index)),
    filters: filters.map(([, name = '', argument]) => ({ name, argument: text(argument) })),
  }
}

/** The expression inside `{{ }}`; any other text is given back trimmed. */
export function unwrap(source: string): string {
  return source.trim().replace(/^\{\{-?\s*([^]*?)\s*-?\}\}$/, '$1')
}

export function wrap(expression: string): string {
  return `{{ ${expression} }}`
}

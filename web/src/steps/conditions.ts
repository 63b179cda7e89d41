// A step's `when` as comparisons joined by "all" or "any". What is not understood stays whole, as a value that must hold.

import { STRING, unwrap, writeLiteral } from './values/expression'

const OPPOSITES = [
  ['==', '!='],
  ['contains', 'lacks'],
  ['empty', 'filled'],
  ['true', 'false'],
] as const

/** Those of order have no opposites: none of them holds for a blank. */
export type Comparison = (typeof OPPOSITES)[number][number] | '>' | '>=' | '<' | '<='

/** Both sides are expressions; typed text is one in quotes. */
export interface Rule {
  left: string
  comparison: Comparison
  right?: string
}

export interface Group {
  join: 'and' | 'or'
  parts: Condition[]
}

export type Condition = Rule | Group

/** The server's tests, which see the numbers and dates in text. */
const TESTS: Partial<Record<Comparison, string>> = {
  '>': 'above',
  '>=': 'at_least',
  '<': 'below',
  '<=': 'at_most',
  '==': 'same',
  '!=': 'not same',
}
const NOTHING = '[none, "", [], {}]'
const SIGN = new RegExp(String.raw`([=!<>]=|[<>]|\snot in\s|\sin\s|\sis (?:${Object.values(TESTS).join('|')})(?=\())`)
const OPERAND = /^(-?[\p{XID_Continue}.]|[([{"']_*[)\]}"']|\s*\|\s*)+$/u

export function isGroup(condition: Condition): condition is Group {
  return 'parts' in condition
}

export function hasRight(comparison: Comparison): boolean {
  return !['empty', 'filled', 'true', 'false'].includes(comparison)
}

/** Those that make sense for a value like the sample, the likeliest first. */
export function comparisonsFor(sample: unknown): Comparison[] {
  const [equality, order]: [Comparison[], Comparison[]] = [
    ['==', '!='],
    ['>', '>=', '<', '<='],
  ]
  if (typeof sample === 'boolean') return ['true', 'false']
  if (typeof sample === 'number' || typeof sample === 'bigint') return [...order, ...equality, 'empty', 'filled']
  if (typeof sample === 'object' && sample) return ['filled', 'empty', 'contains', 'lacks']
  const forText: Comparison[] = [...equality, 'contains', 'lacks', 'empty', 'filled', ...order]
  return sample == null ? [...forText, 'true', 'false'] : forText
}

/** It starts as a whole comparison, such as "count is greater than 0". */
export function newRule(left: string, sample: unknown): Rule {
  const [comparison = '=='] = comparisonsFor(sample)
  if (!hasRight(comparison)) return { left, comparison }
  const isShort = typeof sample === 'string' && /^.{0,40}$/.test(sample)
  return { left, comparison, right: writeLiteral(comparison === '>' ? 0 : isShort ? sample : '') }
}

/** The source with the insides of its strings and brackets blanked, so that patterns see only its outer level. */
function outline(source: string): string {
  let depth = 0
  return source
    .replace(new RegExp(STRING, 'g'), (text) => `"${'_'.repeat(text.length - 2)}"`)
    .replace(/[^]/g, (letter) => {
      if (')]}'.includes(letter)) depth--
      const isInner = depth > 0
      if ('([{'.includes(letter)) depth++
      return isInner ? '_' : letter
    })
}

/** Pieces and the separators between them, in turn. */
function split(source: string, separator: RegExp): string[] {
  let end = 0
  return outline(source)
    .split(separator)
    .map(({ length }) => source.slice(end, (end += length)).trim())
}

function bare(source: string): string {
  return /^\(_*\)$/.test(outline(source)) ? bare(source.slice(1, -1).trim()) : source
}

function operand(source = '""'): string {
  return OPERAND.test(outline(source)) ? source : `(${source})`
}

function readRule(source: string): Rule {
  const [first = '', sign = '', second = '', ...more] = split(source, SIGN)
  if (!sign || more.length || ![first, second].every((side) => OPERAND.test(outline(side))))
    return { left: source, comparison: 'true' }
  const [tested] = Object.entries(TESTS).find(([, test]) => sign === `is ${test}`) ?? []
  if (tested) return { left: bare(first), comparison: tested as Comparison, right: bare(second) }
  if (!sign.endsWith('in')) return { left: bare(first), comparison: sign as Comparison, right: bare(second) }
  if (second === NOTHING)
    return { left: bare(first.replace(/ \| default\(none\)$/, '')), comparison: sign === 'in' ? 'empty' : 'filled' }
  const left = bare(bare(second).replace(/ or ""$/, ''))
  return { left, comparison: sign === 'in' ? 'contains' : 'lacks', right: bare(first) }
}

function group(join: Group['join'], members: Condition[]): Group {
  const parts = members.flatMap((part) =>
    isGroup(part) && (part.join === join || part.parts.length < 2) ? part.parts : part,
  )
  return { join, parts }
}

function read(written: string): Condition {
  const source = bare(written)
  if (/\sif\s/.test(outline(source))) return { left: source, comparison: 'true' }
  for (const join of ['or', 'and'] as const) {
    const pieces = split(source, new RegExp(`(\\s${join}\\s)`)).filter((_, at) => at % 2 === 0)
    if (pieces.length > 1) return group(join, pieces.map(read))
  }
  if (!/^not[\s(]/.test(source)) return readRule(source)
  const denied = source.slice(3).trim()
  return opposite(read(denied)) ?? { left: bare(denied), comparison: 'false' }
}

function opposite(condition: Condition): Rule | undefined {
  if (isGroup(condition)) return undefined
  const pair = OPPOSITES.find((pair) => pair.some((each) => each === condition.comparison))
  return pair && { ...condition, comparison: condition.comparison === pair[0] ? pair[1] : pair[0] }
}

/** A blank cell is null, which cannot be searched; and a key that is absent counts as empty. */
function writeRule({ comparison, ...sides }: Rule): string {
  const [left, right] = [operand(sides.left), operand(sides.right)]
  const within = comparison === 'contains' || comparison === 'empty' ? 'in' : 'not in'
  if (comparison === 'contains' || comparison === 'lacks') return `${right} ${within} (${left} or "")`
  if (comparison === 'empty' || comparison === 'filled') return `${left} | default(none) ${within} ${NOTHING}`
  if (!hasRight(comparison)) return comparison === 'true' ? left : `not ${left}`
  const isLetterForLetter = ['==', '!='].includes(comparison) && /^(true|false|none|"\D*")$/i.test(right)
  return isLetterForLetter ? `${left} ${comparison} ${right}` : `${left} is ${TESTS[comparison]}(${bare(right)})`
}

/** A step with no `when` has a group with no parts. */
export function readCondition(when: unknown): Group {
  const source = unwrap(String(when ?? ''))
  const condition = source ? read(source) : group('and', [])
  return isGroup(condition) ? condition : group('and', [condition])
}

/** Nothing, for a group with no parts. */
export function writeCondition(condition: Condition): string | undefined {
  if (!isGroup(condition)) return writeRule(condition)
  const { join, parts } = group(condition.join, condition.parts)
  const write = (part: Condition) =>
    isGroup(part) && parts.length > 1 ? `(${writeCondition(part)})` : writeCondition(part)
  return parts.map(write).join(` ${join} `) || undefined
}

/** The `when` that holds if all of these do, asked in this order. Absent ones are left out. */
export function combine(...whens: unknown[]): string | undefined {
  return writeCondition(group('and', whens.map(readCondition)))
}

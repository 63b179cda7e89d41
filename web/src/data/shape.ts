// What a value holds that reads better than its JSON.

import { isRecord, writeJson } from '@/api/json'

export type View = 'table' | 'fields' | 'markdown' | 'text' | 'json'
export type Fields = Record<string, unknown>

export interface Table {
  columns: string[]
  rows: (Fields | unknown[])[]
  /** Where it was found, if it is only a part of the value. */
  path: string[]
  /** Where `rows` are only the first: how many there are, and where the API has them all. */
  whole?: { count: number; address: string }
}

export interface Shape {
  /** Those that make sense, the best first. */
  views: [View, ...View[]]
  table?: Table
  text?: string
}

const MOST_FIELDS = 50
/** Objects with little in common would make a table of holes, far larger than they are. */
const MOST_CELLS = 20_000_000

export function isScalar(value: unknown): boolean {
  return typeof value !== 'object' || value === null
}

export function cellAt({ columns, rows }: Table, row: number, column: number): unknown {
  const [cells, name] = [rows[row]!, columns[column]!]
  return Array.isArray(cells) ? cells[column] : Object.hasOwn(cells, name) ? cells[name] : undefined
}

export function cellText(cell: unknown): string {
  return isScalar(cell) ? String(cell ?? '') : writeJson(cell)
}

/** A loop gives null for each item that it skipped. */
function listTable(items: unknown[], path: string[]): Table | undefined {
  const rows = items.map((item) => item ?? {})
  if (!rows.length || !rows.every(isRecord)) return undefined
  const names = new Set<string>()
  for (const row of rows) for (const name in row) names.add(name)
  return names.size && names.size * rows.length <= MOST_CELLS ? { columns: [...names], rows, path } : undefined
}

/** A table that was too large for the server to list. */
export function firstRowsOf(value: unknown): Omit<Required<Table>, 'path'> | undefined {
  if (!isRecord(value) || !/^\/runs\/\w+\/tables\/\w+$/.test(String(value.download))) return undefined
  const table = ownTable({ columns: value.columns, rows: value.first_rows }, [])
  return table && { ...table, whole: { count: Number(value.count), address: String(value.download) } }
}

function ownTable(value: unknown, path: string[]): Table | undefined {
  if (Array.isArray(value)) return listTable(value, path)
  if (!isRecord(value)) return undefined
  const first = firstRowsOf(value)
  if (first) return { ...first, path }
  const { columns, rows } = value
  const isNamed = Array.isArray(columns) && columns.length && columns.every((name) => typeof name === 'string')
  return isNamed && Array.isArray(rows) && !rows.some(isScalar) ? { columns, rows, path } : undefined
}

/** The value's own table, or the longest one level down. An HTTP body and a model's JSON count as the top. */
function findTable(value: unknown, path: string[] = []): Table | undefined {
  const own = ownTable(value, path)
  if (own || !isRecord(value)) return own
  let longest: Table | undefined
  for (const [key, part] of Object.entries(value)) {
    const isPayload = !path.length && (key === 'body' || key === 'json')
    const table = (isPayload ? findTable : ownTable)(part, [...path, key])
    if (table && (!longest || table.rows.length > longest.rows.length)) longest = table
  }
  return longest
}

function isSmallAndFlat(value: unknown): value is Fields {
  const parts = isRecord(value) ? Object.values(value) : []
  return parts.length > 0 && parts.length <= MOST_FIELDS && parts.every(isScalar)
}

function findText(value: unknown): string | undefined {
  const candidates = isRecord(value) ? [value.text, value.content, value.encoding ? null : value.body] : [value]
  return candidates.find((text): text is string => typeof text === 'string' && text.trim() !== '')
}

export function shapeOf(value: unknown): Shape {
  const [table, text] = [findTable(value), findText(value)]
  const isProse = text !== undefined && !(isRecord(value) && (text === value.body || !isScalar(value.json)))
  const offered: Record<View, unknown> = {
    table,
    markdown: isProse,
    fields: isSmallAndFlat(value) && Object.keys(value).length > (text ? 1 : 0),
    text,
    json: true,
  }
  return { views: (Object.keys(offered) as View[]).filter((view) => offered[view]) as Shape['views'], table, text }
}

/** The start of a text, never ending in half a character. */
export function startOf(text: string, length: number): string {
  return text.length > length ? text.slice(0, length).replace(/[\uD800-\uDBFF]$/, '') : text
}

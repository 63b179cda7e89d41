// What a picked value comes to for the samples at hand. This is only for show: runs are worked out by the server.

import { isRecord } from '@/api/json'
import { firstRowsOf } from '@/data/shape'
import type { Values } from '@/schema/fields'
import { readReference, unwrap } from './expression'

const trueLengths = new WeakMap<unknown[], number>()

export function lengthOf(list: unknown[]): number {
  return trueLengths.get(list) ?? list.length
}

/** As templates see it. The first rows of a large table stand in for all. */
export function withRows(output: unknown): unknown {
  if (Array.isArray(output)) return output.some(firstRowsOf) ? output.map(withRows) : output
  const table = firstRowsOf(output)
  if (!table) return output
  trueLengths.set(table.rows, table.whole.count)
  return { columns: table.columns, types: member(output, 'types'), rows: table.rows, count: table.whole.count }
}

function member(value: unknown, key: string | number): unknown {
  return typeof value === 'object' && value && Object.hasOwn(value, key) ? (value as Values)[key] : undefined
}

/** By whole days or months, keeping within the month as the server does. */
export function shift(date: string, by: string): string | undefined {
  const [, amount, unit] = /^([-+]?\d{1,4}) (day|month)s?$/.exec(by) ?? []
  const [year = 0, month = 0, day = 0] = date.split('-').map(Number)
  const months = month - 1 + (unit === 'month' ? Number(amount) : 0)
  const moved =
    unit === 'day'
      ? Date.UTC(year, months, day + Number(amount))
      : Math.min(Date.UTC(year, months, day), Date.UTC(year, months + 1, 0))
  return unit && !Number.isNaN(moved) ? new Date(moved).toISOString().slice(0, 10) : undefined
}

function filter(value: unknown, name: string, argument = ''): unknown {
  if (Array.isArray(value)) {
    if (name === 'reject' && argument === 'none') return value.filter((item) => item !== null)
    if (name === 'map') return value.map((row) => member(row, argument))
    if (name === 'join') return value.join(argument)
    return name === 'length' ? lengthOf(value) : name === 'list' ? value : undefined
  }
  if (isRecord(value)) return name === 'length' ? Object.keys(value).length : undefined
  if (typeof value !== 'string') return undefined
  if (name === 'shift') return shift(value, argument)
  if (name !== 'strftime') return undefined
  return argument.replace(/%[YmdHMS]/g, ([, code = '']) => value.split(/\D/)['YmdHMS'.indexOf(code)] ?? '00')
}

/** Nothing, where there is no sample or the expression is not a simple one. */
export function evaluate(source: string, samples: Values): unknown {
  const reference = readReference(unwrap(source))
  const start = reference?.path.reduce<unknown>(member, samples)
  return reference?.filters.reduce((value, { name, argument }) => filter(value, name, argument), start)
}

// A whole table, written for other programs.

import { cellAt, cellText, type Table } from './shape'

function lines(table: Table, write: (cell: unknown) => string, separator: string): string[] {
  const { columns, rows } = table
  const line = (row: number) => columns.map((_, column) => write(cellAt(table, row, column))).join(separator)
  return [columns.map(write).join(separator), ...rows.map((_, row) => line(row))]
}

const NUMBER = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i
const FORMULA = /^\s*[=+\-@＝＋－＠]./s
/** Excel would round a long id, and drop a code's leading zero. */
const FRAGILE_DIGITS = /^(-?\d{16,}|0\d+)$/

function defused(cell: unknown): string {
  const text = cellText(cell)
  return FORMULA.test(text) && !NUMBER.test(text) ? `'${text}` : text
}

function quoted(text: string): string {
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text
}

/** For Excel, which needs the byte order mark to read UTF-8, and takes digits followed by a tab as text. */
export function toCsv(table: Table): string {
  const write = (cell: unknown) => quoted(defused(cell).replace(FRAGILE_DIGITS, '$&\t'))
  return `\uFEFF${lines(table, write, ',').join('\r\n')}\r\n`
}

/** What a spreadsheet takes from the clipboard. */
export function toTabbed(table: Table): string {
  return lines(table, (cell) => quoted(defused(cell)), '\t').join('\n')
}

export function toMarkdown(table: Table): string {
  const write = (cell: unknown) =>
    cellText(cell)
      .replace(/[\\|`*_~[\]<&]/g, '\\$&')
      .replace(/\r\n?|\n/g, ' ')
  const rows = lines(table, write, ' | ')
  rows.splice(1, 0, table.columns.map(() => '---').join(' | '))
  return rows.map((row) => `| ${row} |\n`).join('')
}

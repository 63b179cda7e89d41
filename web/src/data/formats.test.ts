import { expect, test } from 'vitest'
import { toCsv, toMarkdown, toTabbed } from './formats'

const one = (cell: unknown) => ({ columns: ['a'], rows: [[cell]], path: [] })

test('CSV has a byte order mark and CRLF, and its header is guarded too', () => {
  const table = { columns: ['设备', '=b'], rows: [{ 设备: '泵', '=b': null }, { '=b': true }], path: [] }
  expect(toCsv(table)).toBe("\uFEFF设备,'=b\r\n泵,\r\n,true\r\n")
})

test.each([
  ['a,b', '"a,b"'],
  ['say "hi"\nthen go', '"say ""hi""\nthen go"'],
  [{ id: 123456789012345678n }, '"{""id"":123456789012345678}"'],
  ['=1+1', "'=1+1"],
  ['+1+1', "'+1+1"],
  ['-1+1', "'-1+1"],
  ['@SUM(A1)', "'@SUM(A1)"],
  ['＝1+1', "'＝1+1"],
  ['\t=1+1', '"\'\t=1+1"'],
  ['-', '-'],
  [-12.5, '-12.5'],
  [-1e-7, '-1e-7'],
  ['-12.5', '-12.5'],
  [123456789012345678n, '"123456789012345678\t"'],
  ['007', '"007\t"'],
  [0.5, '0.5'],
])('the cell %o is written %j', (cell, written) => {
  expect(toCsv(one(cell))).toBe(`\uFEFFa\r\n${written}\r\n`)
})

test('a download has every row', () => {
  const rows = Array.from({ length: 200_000 }, (_, row) => [row])
  expect(
    toCsv({ columns: ['a'], rows, path: [] })
      .split('\r\n')
      .slice(200_000),
  ).toEqual(['199999', ''])
})

test('a copied table pastes as cells, none of them a formula', () => {
  expect(toTabbed({ columns: ['a', 'b'], rows: [['=1+1', 'x\ty']], path: [] })).toBe('a\tb\n\'=1+1\t"x\ty"')
})

test('a cell cannot break out of a Markdown table', () => {
  expect(toMarkdown(one('x|y\n<b>![i](u)'))).toBe('| a |\n| --- |\n| x\\|y \\<b>!\\[i\\](u) |\n')
})

import { describe, expect, test } from 'vitest'
import { writeJson } from '@/api/json'
import { jsonLines } from './jsonLines'
import { cellAt, shapeOf, startOf } from './shape'

const faults = [
  { unit: '1号泵', hours: 3 },
  { unit: '2号泵', note: null },
]

describe('the views offered, the best first', () => {
  test.each([
    ['a table', { columns: ['unit'], types: ['text'], rows: faults, count: 2 }, 'table json'],
    ['a table without rows', { columns: ['unit'], rows: [] }, 'table json'],
    ['a list of objects', faults, 'table json'],
    ['a list in an HTTP body', { status: 200, headers: {}, body: faults }, 'table json'],
    ['a page in an HTTP body', { status: 200, headers: {}, body: '<p>Up</p>' }, 'text json'],
    ['a binary HTTP body', { status: 200, headers: {}, body: 'AAEC', encoding: 'base64' }, 'json'],
    ['a string', '# Report', 'markdown text json'],
    ['a reply', { text: '# Report', json: null, usage: {} }, 'markdown text json'],
    ['a reply that is JSON', { text: '{"a":1}', json: { a: 1 }, usage: {} }, 'text json'],
    ['a file that was read', { content: '# Report' }, 'markdown text json'],
    ['a file to write', { path: 'a.md', content: '# Report' }, 'markdown fields text json'],
    ['a small flat object', { path: 'a.md', bytes: 12n }, 'fields json'],
    ['a nested object', { a: { b: 1 } }, 'json'],
    ['a mixed list', [{ a: 1 }, 2], 'json'],
    ['objects with nothing in common', Array.from({ length: 5000 }, (_, key) => ({ [key]: 1 })), 'json'],
    ['an empty list', [], 'json'],
    ['empty text', '', 'json'],
    ['a number', 0, 'json'],
  ])('%s', (_, value, views) => expect(shapeOf(value).views.join(' ')).toBe(views))
})

test('columns come from every row, and a missing cell is neither null nor inherited', () => {
  const table = shapeOf([...faults, { constructor: 'x' }]).table!
  expect(table.columns).toEqual(['unit', 'hours', 'note', 'constructor'])
  expect([1, 2, 3].map((column) => cellAt(table, 1, column))).toEqual([undefined, null, undefined])
})

test('the longest list in a body is the table, and its place is known', () => {
  const { table } = shapeOf({ status: 200, body: { links: [{ rel: 'next' }], items: faults } })
  expect(table).toMatchObject({ rows: faults, path: ['body', 'items'] })
})

test('a cut never splits a character', () => {
  expect(startOf('a𠮷b', 2)).toBe('a')
})

describe('JSON lines', () => {
  test('are the JSON, with every digit', () => {
    const value = { id: 123456789012345678n, list: [1, 'a"\n', null, [], {}], deep: { '': true } }
    const lines = jsonLines(value, 100).lines.map((line) => line.indent + line.key + line.value + line.comma)
    expect(lines.join('\n')).toBe(writeJson(value, 2))
  })

  test('read no further than is shown', () => {
    const unread = Object.defineProperty({}, 'a', { enumerable: true, get: () => expect.unreachable() })
    expect(jsonLines([1, 2, 3, unread], 3)).toMatchObject({ lines: { length: 3 }, hasMore: true })
  })

  test('count what is left out of a long text', () => {
    expect(jsonLines('x'.repeat(2500), 1).lines[0]).toMatchObject({ omitted: 500 })
  })
})

import { expect, test } from 'vitest'
import { language } from '@/language'
import { growingFilter, lineFilter, logText } from './log'

language.value = 'en'
const at = '2027-01-04T00:30:00.250Z'
const lines = [
  { at, level: 'info', message: 'Pump (1) read', step: 'read' },
  { at, level: 'warn', message: 'pump is hot' },
  { at, level: 'error', message: 'no fan', step: 'send' },
]
const nameOf = (step) => ({ read: 'Fetch faults', send: 'Report' })[step]
const levels = (threshold, search) => lines.filter(lineFilter(threshold, search, nameOf)).map(({ level }) => level)

test('level and search narrow together', () => {
  expect(levels('warn', '')).toEqual(['warn', 'error'])
  expect(levels('all', ' PUMP ')).toEqual(['info', 'warn'])
  expect(levels('warn', 'pump')).toEqual(['warn'])
})

test("a search is plain text, and finds a step's name", () => {
  expect(levels('all', '(1')).toEqual(['info'])
  expect(levels('all', 'report')).toEqual(['error'])
})

test('a log that grows is filtered from where it ended, and one that is replaced afresh', () => {
  const looked = []
  const filter = growingFilter((line) => looked.push(line) && line.level !== 'warn')
  filter(lines.slice(0, 2))
  expect(filter(lines)).toEqual([lines[0], lines[2]])
  expect(looked).toEqual(lines)
  expect(filter(lines.slice(1))).toEqual([lines[2]])
})

test("a download has the server's time and the steps' names", () => {
  expect(logText(lines.slice(1), nameOf)).toBe(
    '2027-01-04 08:30:00 WARN  pump is hot\n2027-01-04 08:30:00 ERROR Report: no fan\n',
  )
})

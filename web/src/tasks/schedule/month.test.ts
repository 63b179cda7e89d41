import { expect, test } from 'vitest'
import { rangeOf, shiftMonth, shortClock, weeksOf } from './month'

test('weeks begin on Monday, and a month has only those that it needs', () => {
  expect(weeksOf('2027-01')[0]).toEqual([null, null, null, null, '2027-01-01', '2027-01-02', '2027-01-03'])
  expect(['2027-02', '2027-01', '2027-05'].map((month) => weeksOf(month).length)).toEqual([4, 5, 6])
  expect(weeksOf('2028-02').flat().filter(Boolean)).toHaveLength(29)
})

test('paging crosses years', () => {
  expect([shiftMonth('2027-12', 1), shiftMonth('2027-01', -1)]).toEqual(['2028-01', '2026-12'])
})

test('a range covers its month in every zone, but never the past', () => {
  const now = Date.parse('2027-01-10')
  expect(rangeOf('2027-01', now)).toEqual({ until: '2027-02-02T00:00:00.000Z' })
  expect(rangeOf('2027-03', now)).toEqual({ after: '2027-02-28T00:00:00.000Z', until: '2027-04-02T00:00:00.000Z' })
})

test('seconds are shown only when there are some', () => {
  expect(['08:30:00', '08:00:05', '…'].map(shortClock)).toEqual(['08:30', '08:00:05', '…'])
})

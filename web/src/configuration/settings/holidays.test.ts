import { expect, test } from 'vitest'
import { spansOf, yearOf } from './holidays'

const span = (name: string, from: string, to = '') => ({ name, from, to })

test('neighbouring days of one name become a span, and go back unchanged', () => {
  const holidays = {
    '2028-02-28': '春节',
    '2028-02-29': '春节',
    '2028-03-01': '春节',
    '2028-03-02': '厂庆',
    '2028-03-04': '厂庆',
  }
  const spans = spansOf(holidays)
  expect(spans).toEqual([
    span('春节', '2028-02-28', '2028-03-01'),
    span('厂庆', '2028-03-02', '2028-03-02'),
    span('厂庆', '2028-03-04', '2028-03-04'),
  ])
  expect(yearOf(2028, spans, ['2028-03-05'])).toEqual({ days: { holidays, workdays: ['2028-03-05'] }, faults: [] })
})

test('a holiday with no last day lasts one, and blank rows are left out', () => {
  expect(yearOf(2028, [span('', ''), span(' 元旦 ', '2028-01-03')], [''])).toEqual({
    days: { holidays: { '2028-01-03': '元旦' }, workdays: [] },
    faults: [],
  })
})

test('each wrong row is named', () => {
  const spans = [
    span('劳动节', '2028-05-01', '2028-05-03'),
    span('', '2028-06-01'),
    span('元旦', '2027-12-31', '2028-01-02'),
    span('国庆节', '2028-10-07', '2028-10-01'),
    span('厂庆', '2028-05-03'),
    span('中秋节', ''),
  ]
  const { faults } = yearOf(2028, spans, ['2028-05-06', '2028-05-02', '2029-01-06'])
  const rows = ['holidays[1]', 'holidays[2]', 'holidays[3]', 'holidays[4]', 'holidays[5]', 'workdays[1]', 'workdays[2]']
  expect(faults.map(({ field }) => field)).toEqual(rows)
})

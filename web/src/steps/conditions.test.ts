import { expect, test } from 'vitest'
import { combine, comparisonsFor, hasRight, readCondition, writeCondition, type Group } from './conditions'
import { earlierSteps } from './earlier'

test.each(comparisonsFor(undefined))('"%s" reads back', (comparison) => {
  for (const left of ['steps["a-b"].output["x and y"]', 'item.rows | length', 'a + b']) {
    const rule = { left, comparison, ...(hasRight(comparison) && { right: '"(a > \\"b\\" or"' }) }
    const group: Group = { join: 'or', parts: [rule, rule] }
    const when = writeCondition(group)
    expect(readCondition(when)).toEqual(group)
  }
})

test.each([
  ['{{ a==-1 }}', 'a is same(-1)'],
  ['not a == 1', 'a is not same(1)'],
  ['not a == "泵"', 'a != "泵"'],
  ['not a > 0', 'not (a > 0)'],
  ['a | length is at_least(b + 1)', 'a | length is at_least(b + 1)'],
  ['not (a or b)', 'not (a or b)'],
  ['a < 3', 'a is below(3)'],
  ['1 < a < 3', '(1 < a < 3)'],
  ['a if b and c else d', '(a if b and c else d)'],
])('%j is written back as %j', (when, written) => expect(writeCondition(readCondition(when))).toBe(written))

test('combining keeps each condition whole', () => {
  expect(combine('a or b', null, 'c > 1 and d')).toBe('(a or b) and c is above(1) and d')
  expect(combine('a or b', undefined)).toBe('a or b')
  expect(combine(undefined, '')).toBeUndefined()
})

test('a step sees the steps that it waits for, and a handler sees all the main ones', () => {
  const steps = [{ id: 'a' }, { id: 'b' }, { id: 'c', needs: [] }, { id: 'd', needs: ['b', 'd', 'gone'] }, { id: 'e' }]
  const document = { steps, on_failure: [{ id: 'x' }, { id: 'y' }] }
  const seen = (id: string) =>
    earlierSteps(document, id)
      .map((step) => step.id)
      .join('')
  expect(['a', 'c', 'e', 'y', 'absent'].map(seen)).toEqual(['', '', 'dba', 'xedcba', ''])
})

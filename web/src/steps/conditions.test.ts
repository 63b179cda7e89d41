import { expect, test } from 'vitest'
import { combine, comparisonsFor, hasRight, negate, readCondition, writeCondition, type Group } from './conditions'
import { earlierSteps } from './earlier'

test.each(comparisonsFor(undefined))('"%s" reads back, and has an opposite', (comparison) => {
  for (const left of ['steps["a-b"].output["x and y"]', 'item.rows | length', 'a + b']) {
    const rule = { left, comparison, ...(hasRight(comparison) && { right: '"(a > \\"b\\" or"' }) }
    const group: Group = { join: 'or', parts: [rule, rule] }
    const when = writeCondition(group)
    expect(readCondition(when)).toEqual(group)
    expect(negate(when)).not.toBe(when)
    expect(negate(negate(when))).toBe(when)
  }
})

test.each([
  ['a > 0', 'a <= 0'],
  ['{{ a==-1 }}', 'a != -1'],
  ['a and (b or not c)', 'not a or (not b and c)'],
  ['a or b and c', 'not a and (not b or not c)'],
  ['not a == 1', 'a == 1'],
  ['a is odd', 'not (a is odd)'],
  ['1 < a < 3', 'not (1 < a < 3)'],
  ['a if b and c else d', 'not (a if b and c else d)'],
  [true, 'not true'],
  [undefined, 'false'],
])('the opposite of %j is %j', (when, opposite) => expect(negate(when)).toBe(opposite))

test('combining keeps each condition whole', () => {
  expect(combine('a or b', null, 'c > 1 and d')).toBe('(a or b) and c > 1 and d')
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

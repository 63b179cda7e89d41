import { expect, test } from 'vitest'
import { merge } from './merge'

const [a, b, c, d] = ['a', 'b', 'c', 'd'].map((id) => ({ id }))
const base = { name: 'Report', category: 'Daily', steps: [a, b] }

test('changes to different things are both kept', () => {
  const mine = { name: 'Report', steps: [{ ...a, retries: 2 }, b] }
  const theirs = { ...base, name: 'Faults', steps: [{ ...a, name: 'Read' }, c, b] }
  const merged = { name: 'Faults', steps: [{ id: 'a', retries: 2, name: 'Read' }, c, b] }
  expect(merge(base, mine, theirs)).toEqual({ merged, clashes: false })
})

test.each([
  ['one value', { name: 'Mine' }, { name: 'Theirs' }],
  ['the order of steps', { steps: [a, b, c] }, { steps: [a, b, d] }],
  ['a step that I removed', { steps: [a] }, { steps: [a, { ...b, retries: 1 }] }],
  ['a step that they removed', { steps: [a, { ...b, retries: 1 }] }, { steps: [a] }],
])('when both changed %s, mine stands and the clash is told', (_, mine, theirs) => {
  expect(merge(base, { ...base, ...mine }, { ...base, ...theirs })).toEqual({
    merged: { ...base, ...mine },
    clashes: true,
  })
})

import { expect, test } from 'vitest'
import { nextTick, ref } from 'vue'
import { readDuration, writeDuration } from './duration'
import { withKey } from './fields'
import { jsonToParts, partsToJson } from './json'
import { readPairs, writePairs } from './pairs'
import { shapeOf } from './shapes'
import { useTyping } from './typing'
import { isUnfinished } from './unfinished'

const chip = { tag: '{{ item["a b"] }}' }

test('a chip in JSON keeps its type outside quotes, and is text inside them', () => {
  const value = partsToJson(['{"n": ', chip, ', "s": "', chip, '", "t": "\\"{{ ', chip, '", "id": 123456789012345678}'])
  const t = `"{{ "{{" }} ${chip.tag}`
  expect(value).toEqual({ n: chip.tag, s: `${chip.tag}{{ "" }}`, t, id: 123456789012345678n })
  expect(partsToJson(jsonToParts(value))).toEqual(value)
})

test.each([[['{"a": ', chip]], [['{"', chip, '": 1}']], [['{{']]])(
  'half-typed JSON %j is kept, and marked',
  (parts) => {
    const value = partsToJson(parts)
    expect([isUnfinished(value), shapeOf('any', value, true)]).toEqual([true, 'json'])
    expect(jsonToParts(value)).toEqual(parts)
  },
)

test('a pair with no name, or with a name that is taken, is kept and marked', () => {
  const pair = (name: string, value: string) => ({ name, value, isText: true })
  expect(writePairs([pair('a', ''), pair('', '')])).toEqual({ a: '' })
  for (const pairs of [[pair('', 'x')], [pair('a', '1'), pair('a', '2')]]) {
    expect(isUnfinished(writePairs(pairs))).toBe(true)
    expect(readPairs(writePairs(pairs))).toEqual(pairs)
  }
})

test('a value that its control would spoil is shown as JSON', () => {
  expect(shapeOf('text', { a: 1 }, true)).toBe('json')
  expect(shapeOf('words', ['two\nlines'], true)).toBe('json')
  expect(shapeOf('number', chip.tag, true)).toBe('picked')
})

test('blank means absent, and other keys stay in their order', () => {
  expect(withKey({ a: 1, b: 2 }, 'a', '')).toEqual({ b: 2 })
  expect(Object.entries(withKey({ a: 1, b: 2 }, 'a', 0)).flat()).toEqual(['a', 0, 'b', 2])
})

test('lengths of time', () => {
  const written = ['1h30m', '10分钟', '90', '500ms', '2 Days'].map((text) => writeDuration(readDuration(text)!))
  expect(written).toEqual(['90m', '10m', '90s', '0.5s', '2d'])
  expect(['1.5', 'soon', ' '].map((amount) => writeDuration({ amount, unit: 'd' }))).toEqual(['36h', 'soon', null])
  expect(readDuration('1 month')).toBeUndefined()
})

test('what is typed stays until the value is changed from outside', async () => {
  const model = ref(1)
  const text = useTyping(model, String, Number)
  text.value = '2.'
  await nextTick()
  expect([model.value, text.value]).toEqual([2, '2.'])
  model.value = 1
  await nextTick()
  expect(text.value).toBe('1')
})

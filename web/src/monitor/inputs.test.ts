import { expect, test } from 'vitest'
import { readValue, writeValue } from './inputs'

test.each([
  ['007', 'string', '007'],
  [' ', 'string', undefined],
  ['１２', 'integer', 12],
  ['110101199003077777', 'integer', 110101199003077777n],
  ['twelve', 'number', 'twelve'],
  ['null', 'number', 'null'],
  ['甲\n\n 乙 ', 'array', ['甲', '乙']],
  ['[1, 2]', 'array', [1, 2]],
  ['{"unit": ', 'object', '{"unit": '],
])('%j as %s', (text, type, value) => expect(readValue(text, type)).toEqual(value))

test.each([[['甲', '乙']], [[1, 2]], [['two\nlines']], [['[x]']], [[]]])('the list %j is shown without loss', (list) =>
  expect(readValue(writeValue(list, 'array'), 'array')).toEqual(list),
)

import { expect, test } from 'vitest'
import { freshName, isInputName, readChoices, withType } from './inputs'

test('a name must be one that a step can refer to', () => {
  expect(['unit', '单位', 'a_1', '', '1a', 'a b', 'a.b'].filter(isInputName)).toEqual(['unit', '单位', 'a_1'])
  expect(freshName(['input1', 'input3'])).toBe('input2')
})

test('a new type drops the default and the choices, and keeps the rest', () => {
  const input = { type: 'integer' as const, description: 'Rows', default: 1, choices: [1, 2] }
  expect(withType(input, 'string')).toStrictEqual({ description: 'Rows' })
  expect(withType(input, 'integer')).toBe(input)
})

test('choices are read by their type, with every digit', () => {
  expect(readChoices(' A \n\n007\nA', 'string')).toEqual(['A', '007'])
  expect(readChoices('1\n123456789012345678', 'integer')).toEqual([1, 123456789012345678n])
  expect(readChoices('1.5', 'number')).toEqual([1.5])
  expect(readChoices('1.5', 'integer')).toBeUndefined()
})

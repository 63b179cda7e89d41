import { expect, test } from 'vitest'
import { textOf } from './messages'

test('pictures and calls read alike in both protocols', () => {
  const pieces = [{ image_url: { url: '[picture]' } }, { text: 'look' }]
  expect(textOf({ role: 'user', content: pieces })).toBe('[picture]\nlook')
  expect(textOf({ role: 'user', content: 'look', images: ['[picture]'] })).toBe('[picture]\nlook')
  for (const values of ['{"a":1}', { a: 1 }]) {
    const tool_calls = [{ function: { name: 'data_set', arguments: values } }]
    expect(textOf({ role: 'assistant', content: '', tool_calls })).toBe('→ data_set {"a":1}')
  }
})

import { afterEach, expect, test, vi } from 'vitest'
import { shallowRef } from 'vue'
import { useHistory } from './history'

afterEach(() => vi.useRealTimers())

test('typing is one change until it pauses or moves', () => {
  vi.useFakeTimers()
  const value = shallowRef('')
  const history = useHistory(value)
  history.type('a', 'name')
  history.type('ab', 'name')
  vi.advanceTimersByTime(5000)
  history.type('abc', 'name')
  history.type('abcd', 'path')
  const undone = [1, 2, 3, 4].map(() => (history.undo(), value.value))
  expect(undone).toEqual(['abc', 'ab', '', ''])
  history.redo()
  expect(value.value).toBe('ab')
  value.value = 'other'
  expect(history.canRedo).toBe(false)
})

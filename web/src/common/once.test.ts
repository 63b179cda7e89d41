import { expect, test } from 'vitest'
import { effectScope } from 'vue'
import { useOnce } from './once'

test('a warning is shown once, and by another part when the first has gone', () => {
  const first = effectScope()
  const shown = [first.run(() => useOnce(() => 'offline'))!, useOnce(() => 'offline'), useOnce(() => 'refused')]
  expect(shown.map(({ value }) => value)).toEqual(['offline', undefined, 'refused'])
  first.stop()
  expect(shown[1]!.value).toBe('offline')
})

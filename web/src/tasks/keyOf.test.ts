import { expect, test } from 'vitest'
import { shallowRef } from 'vue'
import type { TaskDocument } from '@/api/types'
import { keyOf } from './keyOf'

test('a change makes a new document and keeps the other keys', () => {
  const before: TaskDocument = Object.freeze({ name: '日报', alerts: Object.freeze({ sound: true }) })
  const document = shallowRef(before)
  keyOf(keyOf(document, 'alerts', {}), 'failures', 1).value = 0
  expect(document.value).toStrictEqual({ name: '日报', alerts: { sound: true, failures: 0 } })
})

test('a default is read but not written, and takes its emptied parent with it', () => {
  const document = shallowRef<TaskDocument>({ alerts: { failures: 3 }, retries: 2 })
  const failures = keyOf(keyOf(document, 'alerts', {}), 'failures', 1)
  failures.value = 1
  keyOf(document, 'retries', 0).value = null
  expect(document.value).toStrictEqual({})
  expect(failures.value).toBe(1)
})

test('a value of the wrong kind reads as the default', () => {
  const document = shallowRef({ triggers: 'daily', alerts: [1] } as unknown as TaskDocument)
  expect([keyOf(document, 'triggers', []).value, keyOf(document, 'alerts', {}).value]).toStrictEqual([[], {}])
})

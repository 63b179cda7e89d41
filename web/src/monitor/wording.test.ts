import { expect, test } from 'vitest'
import { language } from '@/language'
import { describeFailure } from '@/language/server/failure'
import { stepNamer } from './wording'

language.value = 'en'

test('an error and a list call an item by the same name and number', () => {
  const nameOf = stepNamer({ steps: [{ id: 'send', name: 'Send the order' }] })
  expect(nameOf('send[0]')).toBe('Send the order #1')
  expect(describeFailure('step `send`: item 0: there is no file `item 0`', nameOf)).toBe(
    'Step “Send the order”: item 1: there is no file “item 0”',
  )
  expect(describeFailure('step `send`: item 0: it broke')).toBe('Item 1: it broke')
})

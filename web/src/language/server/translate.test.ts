import { expect, test, vi } from 'vitest'
import { computed } from 'vue'
import { language } from '..'
import cases from './cases.json'
import { createTranslator } from './translator'
import { toChinese } from './zh'

test('the catalogue is fetched only for Chinese, and what is on the page follows', async () => {
  const fetched = vi.fn(() => ({ toChinese }))
  vi.doMock('./zh', fetched)
  language.value = 'en'
  const { translate } = await import('.')
  const shown = computed(() => translate('the file is empty'))
  await vi.dynamicImportSettled()
  expect([shown.value, fetched.mock.calls.length]).toEqual(['the file is empty', 0])

  language.value = 'zh'
  await expect.poll(() => shown.value, { timeout: 20_000 }).toBe('文件是空的')
  language.value = 'en'
  expect(shown.value).toBe('the file is empty')
}, 30_000)

// The server's translator passes the same cases. What is a user's, or is unknown, stays as it is.
test.each(Object.entries(cases))('%j', (english, chinese) => {
  language.value = 'zh'
  expect(toChinese(english)).toBe(chinese)
})

test('the work on one line is bounded, however it nests', () => {
  let reads = 0
  const translate = createTranslator(
    { 'a{}': '{0:known}', '{}a': '{0:known}' },
    { known: (text, { read }) => (reads++, read(text)) },
  )
  // Each letter can be taken from either end, so a full search would never finish.
  const line = 'a'.repeat(8192)
  expect(translate(line)).toBe(line)
  expect(reads).toBeLessThan(2000)
})

import { expect, test, vi } from 'vitest'
import { computed } from 'vue'
import { language } from '..'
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

test.each([
  ['run failed: step `a`: there is no file `x`', '任务失败：步骤“a”：找不到文件“x”'],
  ['succeeded in 12 ms', '成功，用时 12 毫秒'],
  ['timed_out: the step passed its time limit of 600s', '超时：这一步超过了 10 分钟的时间限制'],
  ['needed by 08:30, but step `a`: the file is empty', '未能在 08:30 前完成：步骤“a”：文件是空的'],
  ['note: the note is too long. Keep it within 2000 characters.', '“note”：处理说明太长。请不要超过 2000 个字。'],
  ['failed: strftime formatting failed: bad `E` in `a`', '失败：日期格式有误（位于“a”）'],
  ['waiting (approval)', '等待审批'],
  ['waiting (retry) until 2027-01-04T00:30:00.25Z', '等待重试，直到 2027-01-04 08:30:00'],
  ['item 0: rejected by 值班员: no. Ask again', '第 1 项：被 值班员 拒绝：no. Ask again'],
  [
    'step `a`: there is no file `x` (the failure handler failed too: step `b`: the prompt is empty)',
    '步骤“a”：找不到文件“x”（失败后的处理也没有成功：步骤“b”：提示词是空的）',
  ],
  [
    'with.method: "GOT" is not one of the choices. Use one of: GET, PUT. with.url: `url` is missing. Add `url`.',
    '“请求方式”："GOT" 不在可选范围内。可以使用：GET, PUT。“网址”：缺少“网址”。请补上这一项。',
  ],
  ['3 is not true or false or text', '3 不是“是”或“否”或文本'],
  ['"61" is not valid in cron\'s minute field.', 'cron 表达式的“分”不能是“61”。'],
  ['unexpected `)`, expected end of variable block in `{{ a) }}`', '这里应该是“}}”，却遇到了“)”（位于“{{ a) }}”）'],
  [
    'the database said: column "nam" does not exist. Perhaps you meant to reference the column "t.name".',
    '数据库报错：列“nam”不存在。是不是想写“t.name”？',
  ],
  ['the database said: something new', '数据库报错：something new'],
])('%s', (english, chinese) => {
  language.value = 'zh'
  expect(toChinese(english)).toBe(chinese)
})

test.each([
  ['there is no task `the file is empty`', '没有名为“the file is empty”的任务'],
  ['there is no file `$& {path} url`', '找不到文件“$& {path} url”'],
  [
    'GET http://a/b answered 404 Not Found: the file is empty',
    'GET http://a/b 返回了 404（地址不存在）：the file is empty',
  ],
  ["the sub-task's input.url: `url` is missing. Add `url`.", '子任务的输入参数“url”：缺少“url”。请补上这一项。'],
])('what is a user’s stays as it is: %s', (english, chinese) => expect(toChinese(english)).toBe(chinese))

test.each(['', 'task', 'constructor', '元旦', 'note: all is well. Really', 'it is not mine', 'found it in `x`'])(
  '%j is unknown, and comes back unchanged',
  (sentence) => expect(toChinese(sentence)).toBe(sentence),
)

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

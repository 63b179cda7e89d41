import { expect, test } from 'vitest'
import { useLoad } from './load'

test('a reload that is overtaken ends with the latest answer', async () => {
  const answers = []
  const load = useLoad(() => new Promise((answer) => answers.push(answer)))
  const seen = load.reload().then(() => load.data)
  void load.reload()
  answers[1]('overtaken')
  await new Promise((resolve) => setTimeout(resolve))
  answers[2]('latest')
  expect(await seen).toBe('latest')
})

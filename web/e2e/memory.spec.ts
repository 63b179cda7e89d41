import { expect, test } from './support'
import { button, downloaded } from './support/controls'
import { startModel } from './support/model'

const items = (page) => page.getByRole('article')
const dialog = (page) => page.getByRole('dialog')

async function write(page, text) {
  await dialog(page).getByRole('textbox', { name: 'What to remember' }).fill(text)
  await button(dialog(page), 'Save').click()
}

test('a memory is read, edited, searched, condensed, restored, exported and forgotten', async ({ page, open, api }) => {
  const model = await startModel()
  const config = { provider: 'openai', url: model.url, model: 'scripted' }
  await api('POST', '/connections', { name: 'scripted', kind: 'model', config })
  const agent = await api('POST', '/agents', {
    name: 'helper',
    skills: ['memory.*'],
    model: { connection: 'scripted' },
  })
  const chat = await api('POST', '/conversations', { agent: agent.id })
  const turn = api('POST', `/conversations/${chat.id}/messages?wait=60`, { text: '记住，三号泵由东区车间保养' })
  ;(await model.asked()).call(['memory_remember', { text: '三号泵由东区车间保养' }])
  ;(await model.asked()).end('好的')
  await turn

  await open('/agents')
  await button(page.getByRole('article', { name: 'helper' }), 'Memory').click()
  await expect(items(page)).toHaveText([/三号泵由东区车间保养.*Remembered by the agent/])
  await button(page, 'Add').click()
  await write(page, ' ')
  await expect(dialog(page)).toContainText('1 to 1000 characters')
  await write(page, 'I like <b>tea</b>')
  await button(items(page).filter({ hasText: '<b>tea</b>' }), 'Edit').click()
  await write(page, 'I like coffee')
  await expect(items(page)).toHaveText([/I like coffee/, /三号泵/])

  const search = page.getByRole('textbox', { name: 'Search its memory' })
  await search.fill('谁来保养')
  await expect(items(page)).toHaveText([/三号泵/])
  await search.clear()

  await button(page, 'Condense now').click()
  ;(await model.asked()).end('- 三号泵：东区\n- coffee')
  await page.getByRole('tab', { name: 'Earlier version 2' }).click()
  await expect(items(page)).toHaveText([/I like coffee/, /三号泵由东区车间保养/])
  await button(page, 'Restore this version').click()
  await expect(page.getByRole('tab', { name: 'Long-term memory 2', selected: true })).toBeVisible()
  expect(await downloaded(page, button(page, 'Export as Markdown'))).toContain('- I like coffee\n')

  await button(items(page).filter({ hasText: 'coffee' }), 'Forget').click()
  await button(dialog(page), 'Forget').click()
  await expect(items(page)).toHaveText([/三号泵/])
  await button(page, 'Forget everything').click()
  await button(dialog(page), 'Forget everything').click()
  await expect(page.getByText('Nothing here yet')).toBeVisible()
  model.stop()
})

test('the size at which memory is condensed is a setting', async ({ page, open, api }) => {
  await open('/harness/memory')
  await page.getByRole('textbox', { name: 'Condense long-term memory at' }).fill('40')
  await page.keyboard.press('Tab')
  await button(page, 'Save').click()
  await expect.poll(async () => (await api('GET', '/harness/memory')).condense_at_kb).toBe(40)
})

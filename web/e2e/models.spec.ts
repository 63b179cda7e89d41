import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, test } from './support'
import { button, region } from './support/controls'

/** A scripted Ollama with one model, which a chat loads. */
async function startOllama() {
  let loaded = []
  const model = { name: 'tiny:latest', size: 2 ** 30 }
  const answers = {
    '/api/version': () => ({ version: '0.24.0' }),
    '/api/show': () => ({ details: {} }),
    '/api/tags': () => ({ models: [model] }),
    '/api/ps': () => ({ models: loaded }),
    '/api/generate': () => ((loaded = []), { done: true }),
    '/api/chat': () => (
      (loaded = [model]),
      { message: { content: 'Hi' }, done: true, prompt_eval_count: 1200, eval_count: 34 }
    ),
  }
  const server = createServer((request, response) => response.end(JSON.stringify(answers[request.url]())))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return server.unref()
}

test('a first model is added, used, unloaded, budgeted and restarted', async ({ page, open, api, username }) => {
  const ollama = await startOllama()
  const dialog = page.getByRole('dialog')
  await open('/models')
  await expect(page.getByText('No model yet')).toBeVisible()
  await button(page, 'Add a model').click()
  await dialog.getByRole('textbox', { name: /^Name/ }).fill('本地')
  await dialog.locator('.n-select').click()
  await page.locator('.n-base-select-option', { hasText: 'Ollama' }).click()
  await dialog.getByRole('textbox', { name: 'Address' }).fill(`http://127.0.0.1:${ollama.address().port}`)
  await dialog.getByRole('textbox', { name: 'Model name' }).fill('tiny')
  await button(dialog, 'Test connection').click()
  await expect(dialog.getByText('Connected')).toBeVisible()
  await button(dialog, 'Save').click()
  await expect(page.getByRole('group', { name: 'My default' })).toContainText('本地')

  const engine = region(page, 'Local engine')
  await expect(engine).toContainText('Installed')
  const chat = await api('POST', '/conversations', {})
  const ask = () => api('POST', `/conversations/${chat.id}/messages?wait=60`, { text: 'Hello' })
  expect((await ask()).output).toEqual({ text: 'Hi' })
  await button(engine, 'Scan models').click()
  await button(engine, 'Unload').click()
  await expect(engine).toContainText('Installed')

  await button(page, 'Budgets').click()
  await dialog.locator('.n-select').click()
  await page.keyboard.type(username)
  await page.locator('.n-base-select-option', { hasText: username }).click()
  await dialog.getByLabel(`${username}, daily: Calls`).fill('1')
  await button(dialog, 'Save').click()
  await expect(region(page, 'Usage')).toContainText('calls 1 / 1, tokens 1,234')
  expect((await ask()).error).toContain('your daily budget')

  await button(engine, 'Restart').click()
  await dialog.getByRole('textbox').fill('echo no such service; exit 5')
  await button(dialog, 'Restart').click()
  await expect(dialog).toContainText('exit code 5')
  await expect(dialog.locator('pre')).toHaveText('no such service')
  await dialog.getByRole('textbox').fill('true')
  await button(dialog, 'Restart').click()
  await expect(page.getByText('The restart command succeeded')).toBeVisible()

  ollama.close().closeAllConnections()
  await button(engine, 'Scan models').click()
  await expect(engine).toContainText('Unavailable')
})

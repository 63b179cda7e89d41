import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { test, expect } from './support'
import { button } from './support/controls'

test('an embedding model is chosen, tried and saved', async ({ page, open, api }) => {
  const embedder = createServer(async (request, response) => {
    const { model, input } = await json(request)
    if (model !== 'embed') return response.writeHead(404).end('{"error": "no such model"}')
    response.end(JSON.stringify({ data: input.map((_, index) => ({ index, embedding: [1, 2, 3] })) }))
  }).listen(0, '127.0.0.1')
  await once(embedder, 'listening')
  const config = { provider: 'openai', url: `http://127.0.0.1:${embedder.address().port}/v1`, model: 'chat' }
  await api('POST', '/connections', { name: 'local', kind: 'model', config })

  await open('/harness/search')
  await page.getByRole('switch', { name: 'Search by meaning too' }).click()
  await button(page, 'Save').click()
  await expect(page.getByRole('group', { name: 'Model name' })).toContainText('has no name')
  await page.getByRole('group', { name: 'Model connection' }).locator('.n-base-selection').click()
  await page.getByText('local', { exact: true }).click()
  await button(page, 'Test').click()
  await expect(page.getByText('no such model')).toBeVisible()
  await page.getByRole('textbox', { name: 'Model name' }).fill('embed')
  await button(page, 'Test').click()
  await expect(page.getByText('It works: 3 dimensions')).toBeVisible()

  await page.getByRole('textbox', { name: 'Chunk size' }).fill('200')
  await button(page, 'Save').click()
  await expect(page.getByRole('group', { name: 'Overlap' })).toContainText('more than half')
  await page.getByRole('textbox', { name: 'Overlap' }).fill('50')
  await button(page, 'Save').click()
  await expect(page.getByText('0 of 0 passages')).toBeVisible()
  expect(await api('GET', '/harness/search')).toMatchObject({
    chunk_size: 200,
    chunk_overlap: 50,
    embedder: { connection: 'local', model: 'embed' },
  })
  embedder.close()
})

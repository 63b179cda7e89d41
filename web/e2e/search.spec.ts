import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { test, expect } from './support'
import { button } from './support/controls'
import { startModel } from './support/model'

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

test('the top bar finds tasks, agents and passages by what they say', async ({ page, open, api }) => {
  const steps = [{ id: 'a', skill: 'data.set', with: { value: 1 } }]
  await api('POST', '/tasks', { name: '轴承台账', description: '轴承的库存', steps })
  await api('POST', '/tasks', { name: '周报', description: '汇总轴承的温度', steps })
  await api('POST', '/agents', { name: '维修助手', description: '回答轴承和密封件的问题' })
  const { id } = await api('POST', '/knowledge', { name: '设备资料' })
  const text = `${'开机前请检查电源和阀门。'.repeat(20)}XJ-200 的轴承每半年更换。`
  await api('POST', `/knowledge/${id}/documents`, { name: '手册', text })
  await expect.poll(async () => (await api('GET', `/knowledge/${id}`)).pending).toBe(0)

  await open('/')
  const [box, hits] = [page.getByRole('combobox'), page.getByRole('option')]
  await page.keyboard.press('Control+k')
  await box.fill('轴承')
  await expect(hits).toHaveText([/^轴承台账/, /^周报/, /^维修助手/, /^手册….{12}轴承每半年更换.*设备资料/])
  await box.fill('温度的汇总')
  await expect(hits).toHaveText([/^周报/])
  await box.fill('guard')
  await expect(hits).toHaveText(['GuardSettings'])
  await box.fill('zebra')
  await expect(page.getByText('Nothing matches')).toBeVisible()
  await box.fill('ＸＪ２００')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('dialog').locator('[aria-current=true]')).toContainText('XJ-200')

  const stopped = await startModel()
  stopped.stop()
  const config = { provider: 'openai', url: stopped.url, model: 'embed' }
  await api('POST', '/connections', { name: 'embedder', kind: 'model', config })
  await api('PUT', '/harness/search', { embedder: { connection: 'embedder' } })
  await open('/tasks')
  await page.keyboard.press('Control+k')
  await box.fill('密封件')
  await expect(hits).toHaveText([/^维修助手/])
  await expect(page.getByRole('dialog')).toContainText('Search is by keyword alone for now')
  await hits.click()
  await expect(page.getByRole('textbox', { name: 'Name', exact: true })).toHaveValue('维修助手')
})

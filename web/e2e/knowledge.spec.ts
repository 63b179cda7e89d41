import { expect, test } from './support'
import { button, csv, region, upload } from './support/controls'
import { startModel } from './support/model'

const textbox = (within, name) => within.getByRole('textbox', { name, exact: true })
const row = (page, name) => page.getByRole('row').filter({ hasText: name })
const searchBox = (page) => page.getByRole('textbox', { name: /^Try a search/ })
const MANUAL = Array.from({ length: 400 }, (_, number) => `Valve V${number} is checked each week.`).join(' ')

async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer()
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name))
    return transfer
  }, files)
  await page.getByText('Drop files here').dispatchEvent('drop', { dataTransfer })
}

async function collectionWith(api, name, text) {
  const { id } = await api('POST', '/knowledge', { name: 'plant' })
  await api('POST', `/knowledge/${id}/documents`, { name, text })
  await expect.poll(async () => (await api('GET', `/knowledge/${id}`)).pending).toBe(0)
  return id
}

test('files are dropped on a collection, searched, replaced and deleted', async ({ page, open }) => {
  await open('/knowledge')
  await button(page, 'New collection').click()
  await textbox(page, 'Name').fill('设备资料')
  await button(page, 'Save').click()
  await drop(page, { 'manual.md': MANUAL, '库存.csv': '备件,库位\n轴承,东区', 'broken.pdf': '%PDF-1.7' })
  await expect(row(page, 'broken.pdf')).toContainText('the file is damaged')
  await expect(row(page, 'manual.md')).toContainText('Ready')

  await searchBox(page).fill('V399')
  await region(page, 'Passages found').getByRole('link').first().click()
  const marked = page.getByRole('dialog').locator('[aria-current=true]')
  await expect(marked).toContainText('V399')
  await page.reload()
  await expect(marked).toBeInViewport()
  await button(page.getByRole('dialog'), 'Close').click()

  await searchBox(page).fill('轴承在哪里')
  await expect(region(page, 'Passages found')).toContainText('备件: 轴承; 库位: 东区')
  await upload(page, csv('库存.csv', '备件,库位\n轴承,西区'))
  await expect(row(page, '库存.csv')).toHaveCount(2)
  await button(page, 'Replace the older').click()
  await expect(row(page, '库存.csv')).toHaveCount(1)
  await expect(region(page, 'Passages found')).not.toContainText('东区')
  await expect(region(page, 'Passages found')).toContainText('西区')

  await button(page, 'Paste text').click()
  await textbox(page.getByRole('dialog'), 'Name').fill('通知')
  await textbox(page.getByRole('dialog'), 'Text').fill('新轴承周五到货。')
  await button(page.getByRole('dialog'), 'Add').click()
  await expect(region(page, 'Passages found')).toContainText('周五到货')
  await button(row(page, '通知'), 'Delete').click()
  await button(page.getByRole('dialog'), 'Delete').click()
  await expect(region(page, 'Passages found')).not.toContainText('周五到货')
  await button(page, 'All collections').click()
  await expect(page.getByRole('link', { name: /设备资料/ })).toContainText(/3 documents.*1 failed/)
})

test('an answer shows the passages that it cites, and opens them', async ({ page, open, api }) => {
  await collectionWith(api, 'manual.md', MANUAL)
  const model = await startModel()
  const config = { provider: 'openai', url: model.url, model: 'scripted' }
  await api('POST', '/connections', { name: 'scripted', kind: 'model', config })
  const [agent] = (await api('GET', '/agents')).items
  await api('PUT', `/agents/${agent.id}`, { ...agent, model: { connection: 'scripted' } })
  await open('/chat')
  await textbox(page, 'Message').fill('How often is V399 checked?')
  await button(page, 'Send').click()
  ;(await model.asked()).call(['knowledge_search', { query: 'V399' }])
  ;(await model.asked()).end('Each week [1][42].')
  await region(page, 'Sources')
    .getByRole('button', { name: /^\[1\] manual\.md/ })
    .click()
  await expect(region(page, 'Sources').getByRole('button')).toHaveCount(1)
  await expect(region(page, 'Sources')).toContainText('Valve V399 is checked')
  await page.getByRole('link', { name: 'Open in its document' }).click()
  await expect(page.getByRole('dialog').locator('[aria-current=true]')).toContainText('V399')
  model.stop()
})

test('a step picks its collection, and the page says when only keywords count', async ({ page, open, api }) => {
  const id = await collectionWith(api, 'note', 'The pump is noisy.')
  await open('/tasks/new')
  await button(page, /^Search knowledge/).click()
  await textbox(page, 'Words or a question').fill('pump')
  await page.getByRole('group', { name: 'Collection', exact: true }).locator('.n-base-selection').click()
  await page.locator('.n-base-select-option', { hasText: 'plant' }).click()
  await button(page, 'Test this step').click()
  await expect(page.getByText('The pump is noisy.').first()).toBeVisible()

  const stopped = await startModel()
  stopped.stop()
  const config = { provider: 'openai', url: stopped.url, model: 'embed' }
  await api('POST', '/connections', { name: 'embedder', kind: 'model', config })
  await api('PUT', '/harness/search', { embedder: { connection: 'embedder' } })
  await open(`/knowledge/${id}?q=pump`)
  await button(page.getByRole('dialog'), 'Leave').click()
  await expect(page.getByText('Search is by keyword alone for now')).toBeVisible()
  await expect(row(page, 'note')).toContainText('Ready by keyword')
  await expect(region(page, 'Passages found')).toContainText('The pump is noisy.')
})

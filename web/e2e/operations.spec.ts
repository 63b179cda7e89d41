import { expect, test } from './support'
import { button, downloaded, stepPanel } from './support/controls'

const CSV = 'unit,state,hours\nnorth,ok,0.1\nnorth,fault,0.2\nsouth,ok,5\n'
const read = { id: 'read', name: 'Equipment', skill: 'table.read', with: { path: 'equipment.csv' } }
const field = (within, name) => within.getByRole('group', { name, exact: true })

async function choose(page, control, ...options) {
  await control.locator('.n-base-selection').click()
  for (const option of options) {
    await page.locator('.n-base-select-option:visible').getByText(option, { exact: true }).last().click()
  }
  await stepPanel(page).getByText('Step name').click()
  await expect(page.locator('.n-base-select-menu:visible')).toHaveCount(0)
}

test('a table is grouped from a form, with its columns offered once it is tested', async ({ page, api, open }) => {
  await api('PUT', '/files/content?path=equipment.csv', CSV)
  const steps = [read, { id: 'totals', name: 'Totals', skill: 'table.group' }]
  const { id } = await api('POST', '/tasks', { name: 'Report', draft: true, steps })
  await open(`/tasks/${id}/arrange`)
  await page.locator('.vue-flow__node').getByText('Totals', { exact: true }).click()
  const panel = stepPanel(page)

  await choose(page, field(panel, 'Table'), 'Equipment')
  await field(panel, 'Group by').locator('.n-base-selection').click()
  await button(page, 'Test “Equipment” to see its columns').click()
  await page.locator('.n-base-select-option').getByText('unit', { exact: true }).click()
  await panel.getByText('Step name').click()

  const [first, second] = [field(panel, 'Work out 1'), field(panel, 'Work out 2')]
  await choose(page, field(first, 'What'), 'Sum')
  await choose(page, field(first, 'Of column'), 'hours')
  await button(field(panel, 'Work out'), 'Add').last().click()
  await choose(page, field(second, 'What'), 'Share of rows, in %')
  await button(second, 'Add').click()
  await choose(page, field(second, 'Column'), 'state')
  await field(second, 'Value').getByRole('textbox').pressSequentially('ok')

  await button(panel, 'Test this step').click()
  await expect(panel.getByRole('row').nth(1).getByRole('cell')).toHaveText(['1', 'north', '0.3', '50'])
})

test('a table too large to list shows its first rows, and is downloaded whole', async ({ page, api, open }) => {
  const names = Array.from({ length: 5 }, (_, index) => `${index}`.padEnd(2000, 'x'))
  await api('PUT', '/files/content?path=equipment.csv', `${names}\n${'1,2,3,4,5\n'.repeat(6000)}`)
  const { id } = await api('POST', '/tasks', { name: 'Large', steps: [read] })
  const run = await api('POST', `/tasks/${id}/runs?wait=120`, {})
  await open(`/runs/${run.id}`)
  await expect(page.getByText('Only the first 100 of 6,000 rows are shown.').first()).toBeVisible()
  const text = await downloaded(page, page.getByRole('link', { name: 'Download all as CSV' }).first())
  expect(text.trimEnd().split('\n')).toHaveLength(6001)
})

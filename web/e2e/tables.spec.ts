import { readFileSync } from 'node:fs'
import { expect, test } from './support'
import { button, node, stepPanel, upload } from './support/controls'

const buffer = readFileSync(new URL('../../crates/skills/tests/fixtures/dates.xlsx', import.meta.url))

test('a workbook is previewed, and its sheet and header row are picked from the form', async ({ page, api, open }) => {
  const dialog = page.getByRole('dialog')
  await open('/configuration/files')
  await upload(page, { name: 'a.xlsx', mimeType: 'application/octet-stream', buffer })
  await button(page.getByRole('table'), 'a.xlsx').click()
  await expect(dialog.getByRole('cell', { name: '2026-07-02' })).toHaveCount(2)
  await button(dialog, '备件').click()
  await expect(dialog.getByRole('cell', { name: '轴承' })).toBeVisible()
  await button(dialog, 'Close').click()

  const steps = [{ id: 'read', name: 'Spares', skill: 'table.read', with: { path: 'a.xlsx' } }]
  const { id } = await api('POST', '/tasks', { name: 'Report', steps })
  await open(`/tasks/${id}/arrange`)
  await node(page, 'Spares').click()
  await button(stepPanel(page), 'Preview, and pick the sheet and header').click()
  await expect(dialog.getByRole('radio', { name: 'Row 2' })).toBeChecked()
  await button(dialog, '备件').click()
  await expect(dialog.getByRole('radio', { name: 'Row 1' })).toBeChecked()
  await dialog.getByRole('radio', { name: 'Row 2' }).check()
  await expect(dialog.getByRole('columnheader', { name: '库位' })).toBeVisible()
  await button(dialog, 'Use these').click()

  const saved = page.waitForResponse((answer) => answer.request().method() === 'PUT' && answer.ok())
  await button(page, 'Save').click()
  await saved
  expect((await api('GET', `/tasks/${id}`)).steps[0].with).toEqual({ path: 'a.xlsx', sheet: '备件', header_row: 2 })
  expect((await api('POST', `/tasks/${id}/runs?wait=60`, {})).output.rows).toEqual([{ 名称: '轴承', 库位: '甲' }])
})

test('a form’s placeholders are listed, and become its values with a click', async ({ page, api, open }) => {
  await api('PUT', '/files/content?path=a.csv', 'A,B\n{{unit}},{{day}}\n{{items.name}},{{items.count}}\n')
  const read = { id: 'read', skill: 'table.read', with: { path: 'a.csv' } }
  const write = { id: 'write', skill: 'table.write', with: { path: 'a.xlsx', rows: '{{ steps.read.output.rows }}' } }
  const maker = await api('POST', '/tasks', { name: 'Make the form', steps: [read, write] })
  await api('POST', `/tasks/${maker.id}/runs?wait=60`, {})

  const fill = { template: 'a.xlsx', path: 'b.xlsx', values: { day: 'Monday' } }
  const steps = [{ id: 'fill', name: 'Fill', skill: 'document.fill', with: fill }]
  const { id } = await api('POST', '/tasks', { name: 'Report', steps })
  await open(`/tasks/${id}/arrange`)
  await node(page, 'Fill').click()
  await expect(button(stepPanel(page), 'day')).toBeDisabled()
  await expect(button(stepPanel(page), 'items (name, count)')).toBeEnabled()
  await button(stepPanel(page), 'Add all').click()

  const saved = page.waitForResponse((answer) => answer.request().method() === 'PUT' && answer.ok())
  await button(page, 'Save').click()
  await saved
  expect((await api('GET', `/tasks/${id}`)).steps[0].with.values).toEqual({ day: 'Monday', unit: '', items: '' })
})

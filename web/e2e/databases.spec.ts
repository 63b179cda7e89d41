import { expect, test } from './support'
import { button } from './support/controls'

test('a query is written from the tables that a database has', async ({ page, open, api }) => {
  await api('POST', '/connections', { name: 'Ops', kind: 'sql', config: { url: 'sqlite:ops.db' } })
  const sql = `create table 设备 (id integer primary key, "设备 名称" text not null, hours real);
    create view faults as select 1; insert into 设备 values (9007199254740993, '一号泵', 12.5)`
  const steps = [{ id: 'make', skill: 'sql.execute', with: { connection: 'Ops', sql } }]
  const maker = await api('POST', '/tasks', { name: 'Make', steps })
  expect((await api('POST', `/tasks/${maker.id}/runs?wait=60`)).output).toEqual({ count: 1 })

  await open('/tasks/new')
  await page.getByRole('textbox', { name: 'Name' }).first().fill('Pumps')
  await button(page, 'Query a database').click()
  await page.getByRole('group', { name: 'Database' }).locator('input').click()
  await page.getByText('Ops', { exact: true }).click()
  await button(page, 'Browse tables').click()
  const dialog = page.getByRole('dialog')
  await button(dialog, '设备').click()
  await expect(dialog.getByRole('row', { name: /id integer Key/ })).toBeVisible()
  for (const name of ['id', '设备 名称']) await dialog.getByRole('checkbox', { name }).click()
  await button(dialog, 'Write the query').click()
  await expect(page.getByRole('textbox', { name: 'Query' })).toHaveValue('select `id`, `设备 名称`\nfrom `设备`')
  await button(page, 'Test this step').click()
  await expect(page.getByRole('table')).toContainText(/9007199254740993\s*一号泵/)
})

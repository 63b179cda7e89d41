import { once } from 'node:events'
import { createServer } from 'node:http'
import { apiAs, expect, PASSWORD, test } from './support'
import { button, piece, stepPanel } from './support/controls'

const textbox = (scope, name) => scope.getByRole('textbox', { name, exact: true })

const DOCUMENT = `
openapi: 3.0.3
info: { title: 订单系统, version: "1.2" }
paths:
  /orders/{id}:
    get:
      operationId: getOrder
      summary: 查询订单
      parameters: [{ name: id, in: path, required: true, description: 订单编号, schema: { type: string } }]
    delete: { summary: 删除订单 }
`

async function startErp() {
  const erp = createServer(({ url }, answer) => answer.end(url === '/api-docs' ? DOCUMENT : `asked for ${url}`))
  await once(erp.listen(0, '127.0.0.1').unref(), 'listening')
  return `127.0.0.1:${erp.address().port}`
}

test('an imported operation is a skill with a form, and is not removed unasked', async ({ page, open, api }) => {
  await api('POST', '/connections', { name: 'erp', kind: 'http', config: { base_url: `http://${await startErp()}` } })
  const [dialog, row] = [page.getByRole('dialog').last(), page.getByRole('listitem', { name: '订单系统' })]

  await open('/configuration/connections')
  await button(page, 'Import an API').click()
  await dialog.getByRole('group', { name: 'Connection' }).locator('input').click()
  await page.locator('.n-base-select-option', { hasText: 'erp' }).click()
  await textbox(dialog, 'Address').fill('/elsewhere')
  await button(dialog, 'Import').click()
  await expect(dialog.getByRole('alert')).toContainText('not an OpenAPI 3 or Swagger 2 document')
  await textbox(dialog, 'Address').fill('/api-docs')
  await button(dialog, 'Import').click()
  await button(row, '2 skills').click()
  await expect(dialog.getByRole('listitem')).toHaveText([/查询订单.*api\.erp\.getOrder.*Reads/, /删除订单.*Deletes/])
  await button(dialog, 'Close').click()

  const steps = [{ id: 'first', skill: 'data.set', with: { value: 1 } }]
  const task = await api('POST', '/tasks', { name: 'Orders', steps })
  await open(`/tasks/${task.id}/arrange`)
  await expect(piece(page, 'HTTP request')).toBeVisible()
  await expect(piece(page, '查询订单')).toBeHidden()
  await page.getByRole('button', { name: /^订单系统/ }).click()
  await piece(page, '查询订单').click()
  await textbox(stepPanel(page), '订单编号').fill('A/7')
  await button(page, 'Save').click()
  await expect.poll(async () => (await api('GET', `/tasks/${task.id}`)).version).toBe(2)
  expect((await api('POST', `/tasks/${task.id}/runs?wait=60`)).output.body).toBe('asked for /orders/A%2F7')

  await open('/configuration/connections')
  await button(row, 'Import again').click()
  await dialog.getByText('From a file').click()
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(dialog, 'Choose a file').click()])
  const buffer = Buffer.from(`${DOCUMENT}  /orders: { post: {} }`)
  await chooser.setFiles({ name: 'api.yaml', mimeType: 'text/yaml', buffer })
  await button(dialog, 'Import').click()
  await expect(button(row, '3 skills')).toBeVisible()

  await button(row, 'Delete').click()
  await button(dialog, 'Delete').click()
  await expect(dialog).toContainText('“Orders” uses api.erp.getOrder')
  await button(dialog, 'Go on anyway').click()
  await expect(row).toBeHidden()
})

test('an admin opens one intranet server to members, with no restart', async ({
  page,
  open,
  api,
  server,
  username,
}) => {
  await api('POST', '/users', { username: `m-${username}`, password: PASSWORD, role: 'member' })
  const [member, wanted, other] = [await apiAs(server, `m-${username}`), await startErp(), await startErp()]
  const call = async (host) => {
    const steps = [{ id: 'call', skill: 'http.request', with: { url: `http://${host}/` } }]
    return member('POST', `/tasks/${(await member('POST', '/tasks', { name: 'Call', steps })).id}/runs?wait=60`)
  }
  expect((await call(wanted)).error).toContain('An admin can allow it')

  await open('/configuration/settings')
  await button(page, 'Add an address').click()
  await page.getByRole('textbox', { name: 'Addresses that members may reach' }).last().fill(wanted)
  await button(page, 'Save').click()
  await expect.poll(async () => (await api('GET', '/settings')).outbound_allow).toContain(wanted)

  expect((await call(wanted)).status).toBe('succeeded')
  expect((await call(other)).error).toContain('An admin can allow it')
})

import { once } from 'node:events'
import { createServer } from 'node:http'
import { apiAs, expect, PASSWORD, test } from './support'
import { button, csv, downloaded, upload } from './support/controls'

const textbox = (scope, name) => scope.getByRole('textbox', { name, exact: true })
const row = (page, text) => page.getByRole('row').filter({ hasText: text })

test('a connection is tested for real, and its credentials are changed', async ({ page, open }) => {
  const erp = createServer(({ headers }, answer) =>
    answer.writeHead(headers.authorization === 'Bearer fresh-token' ? 200 : 401).end(),
  )
  await once(erp.listen(0, '127.0.0.1').unref(), 'listening')
  const address = `http://127.0.0.1:${erp.address().port}/api`
  const [dialog, card] = [page.getByRole('dialog'), page.getByRole('article', { name: 'ERP' })]
  const secret = dialog.getByLabel('Token or password').locator('input')

  await open('/configuration/connections')
  await button(page, 'Add a connection').click()
  await dialog.getByRole('radio', { name: 'Web API' }).check()
  await textbox(dialog, 'Name').fill('ERP')
  await textbox(dialog, 'Base address').fill('erp')
  await button(dialog, 'Test connection').click()
  await expect(dialog.getByRole('group', { name: 'Base address' })).toContainText('not an http or https address')
  await textbox(dialog, 'Base address').fill(address)
  await dialog.getByRole('group', { name: 'Authentication' }).locator('input').click()
  await page.getByText('Token (Bearer)').click()
  await secret.fill('stale-token')
  await button(dialog, 'Test connection').click()
  await expect(dialog).toContainText('Credentials refused')
  await button(dialog, 'Save').click()

  await expect(card).toContainText('Credentials refused')
  await button(card, 'Change credentials').click()
  await secret.fill('fresh-token')
  await button(dialog, 'Save').click()
  await expect(card).toContainText('Not tested yet')

  await button(card, 'Edit').click()
  await textbox(dialog, 'Name').fill('ERP orders')
  await button(dialog, 'Save').click()
  await expect(card).toContainText('ERP orders')
  await button(card, 'Test connection').click()
  await expect(card).toContainText('Connected')

  await button(card, 'Edit').click()
  await textbox(dialog, 'Base address').fill(`${address}/v2`)
  await button(dialog, 'Save').click()
  await expect(dialog.getByRole('alert')).toContainText('Enter the secret again')
  await button(dialog, 'Cancel').click()

  await button(card, 'Delete').click()
  await button(dialog, 'Delete').click()
  await expect(page.getByText('No connections yet')).toBeVisible()
  erp.close()
})

test('files are uploaded, replaced only when agreed, previewed, moved and deleted', async ({ page, open }) => {
  const [dialog, uploads] = [page.getByRole('dialog'), page.getByRole('region', { name: 'Uploads' })]
  await open('/configuration/files')
  await upload(page, csv('故障 #1.csv', 'device,fault\npump,<b>leak</b>\n'), csv('spares.csv', 'old'))
  await expect(uploads.getByRole('status')).toHaveText(['Uploaded', 'Uploaded'])

  await upload(page, csv('spares.csv', 'refused'))
  await button(dialog, 'Cancel').click()
  await expect(uploads.getByRole('status').last()).toHaveText('Not replaced')
  expect(await downloaded(page, button(row(page, 'spares.csv'), 'Download'))).toBe('old')
  await upload(page, csv('spares.csv', 'new'))
  await button(dialog, 'Replace').click()
  await expect(uploads.getByRole('status').last()).toHaveText('Uploaded')
  expect(await downloaded(page, button(row(page, 'spares.csv'), 'Download'))).toBe('new')

  await button(page, '故障 #1.csv').click()
  await expect(dialog.getByText('<b>leak</b>')).toBeVisible()
  await button(dialog, 'Close').click()

  await button(page, 'New folder').click()
  await textbox(dialog, 'Name').fill('reports')
  await button(dialog, 'Save').click()
  await button(row(page, '故障 #1.csv'), 'Rename or move').click()
  await textbox(dialog, 'Name').fill('faults.csv')
  await button(dialog, 'reports').click()
  await button(dialog, 'Save').click()
  await expect(row(page, '故障 #1.csv')).toBeHidden()

  await textbox(page, 'Search this folder').pressSequentially('fault')
  await expect(row(page, 'faults.csv')).toContainText('reports')
  await expect(page).toHaveURL(/\?q=fault$/)
  await button(page, 'All files').click()
  await button(page, 'reports').click()
  await expect(page).toHaveURL(/\?folder=reports$/)

  const dataTransfer = await page.evaluateHandle(() => {
    const dragged = new DataTransfer()
    dragged.items.add(new File(['a'], 'dropped.txt'))
    return dragged
  })
  await page.getByRole('table').dispatchEvent('drop', { dataTransfer })
  await expect(uploads.getByRole('listitem').last()).toContainText(/reports\/dropped\.txt.*Uploaded/)

  await button(page, 'All files').click()
  await expect(row(page, 'spares.csv')).toBeVisible()
  await expect(row(page, 'dropped.txt')).toBeHidden()
  await button(row(page, 'reports'), 'Delete').click()
  await button(dialog, 'Delete').click()
  await expect(page.getByRole('row')).toHaveText([/Name/, /spares\.csv/])
})

test('an upload waits for an expired login', async ({ page, context, open, api }) => {
  const size = 20 << 20
  await open('/configuration/files')
  await expect(page.getByText('This folder is empty')).toBeVisible()
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Upload files').click()])
  await context.clearCookies()
  await chooser.setFiles(csv('large.csv', 'x'.repeat(size)))
  await expect(page.getByRole('region', { name: 'Uploads' })).toContainText('Uploading')

  await page.locator('[autocomplete=current-password]').fill(PASSWORD)
  await page.keyboard.press('Enter')
  await expect(row(page, 'large.csv')).toBeVisible()
  expect((await api('GET', '/files')).items).toMatchObject([{ name: 'large.csv', size }])
  await api('DELETE', '/files?path=large.csv')
})

test('a user is added, given a new password and disabled, and the trail says so', async ({
  page,
  open,
  server,
  username,
}) => {
  const [dialog, added] = [page.getByRole('dialog'), `${username}-duty`]
  const typePassword = async (password) => {
    for (const index of [0, 1]) await dialog.locator('[type=password]').nth(index).fill(password)
  }
  await open(`/configuration/users?q=${added}`)
  await button(page, 'Add a user').click()
  await textbox(dialog, 'Username').fill(username)
  await textbox(dialog, 'Job title').fill('Duty officer')
  await typePassword('first-password')
  await button(dialog, 'Save').click()
  await expect(dialog.getByRole('group', { name: 'Username' })).toContainText('already a user')
  await textbox(dialog, 'Username').fill(added)
  await button(dialog, 'Save').click()
  await expect(row(page, added)).toContainText(/Duty officer.*Member.*Active/)

  await button(row(page, added), 'Reset password').click()
  await typePassword(PASSWORD)
  await dialog.getByText('They must change it').click()
  await button(dialog, 'Reset password').click()
  await expect(dialog).toBeHidden()
  const theirs = await apiAs(server, added)

  await button(row(page, added), 'Disable').click()
  await button(dialog, 'Disable').click()
  await expect(row(page, added)).toContainText('Disabled')
  await expect(theirs('GET', '/tasks')).rejects.toThrow('401')

  await open('/audit?of=server')
  await expect(row(page, `${added} · Member · Disabled`)).toContainText('Changed a user')
})

test('an API key is shown once, and works until it is disabled', async ({ page, open, server }) => {
  await open('/configuration/keys')
  await button(page, 'Create a key').click()
  await textbox(page, 'Name').fill('Office system')
  await page.getByText('In 30 days').click()
  await button(page, 'Create').click()
  const key = await page.getByRole('group', { name: 'Key', exact: true }).locator('pre').innerText()
  const call = async () =>
    (await fetch(`${server.direct}/api/v1/tasks`, { headers: { authorization: `Bearer ${key}` } })).status
  expect(await call()).toBe(200)
  await button(page, 'I have copied it').click()
  await expect(page.getByText(key)).toHaveCount(0)

  await button(row(page, 'Office system'), 'Disable').click()
  await expect(row(page, 'Office system')).toContainText('Disabled')
  expect(await call()).toBe(401)
})

test('a wrong setting is refused at its entry, and a right one applies at once', async ({
  page,
  open,
  api,
  server,
  username,
}) => {
  const [before, origin] = [await api('GET', '/settings'), `https://${username}.example`]
  const websites = page.getByRole('group', { name: 'Websites that may call the API' })
  await open('/configuration/settings')
  await textbox(page, 'Time zone').click()
  await page.keyboard.type('Singapore')
  await page.getByText('Asia/Singapore').click()
  for (const entry of ['oa.example/home', origin]) {
    await button(page, 'Add a website').click()
    await websites.getByRole('textbox').last().fill(entry)
  }
  await button(page, 'Save').click()
  const faulty = websites.getByRole('group').filter({ has: page.getByRole('alert') })
  await expect(faulty.getByRole('textbox')).toHaveValue('oa.example/home')
  await button(faulty, 'Remove').click()
  await expect(page.getByText('is not an origin')).toBeHidden()
  await button(page, 'Save').click()
  await expect(page.getByText('Changes apply at once')).toBeVisible()

  const { headers } = await fetch(`${server.direct}/api/v1/openapi.json`, { headers: { origin } })
  const after = await api('GET', '/settings')
  await api('PATCH', '/settings', before)
  expect(headers.get('access-control-allow-origin')).toBe(origin)
  expect(after.timezone).toBe('Asia/Singapore')
})

test('a calendar is added, and warns of the year that it lacks', async ({ page, open, api, username }) => {
  const [dialog, calendar] = [page.getByRole('dialog'), page.getByRole('group', { name: username })]
  await open('/configuration/settings')
  await button(page, 'Add a calendar').click()
  await textbox(dialog, 'Calendar name').fill(username)
  await textbox(dialog, 'Year').fill('2020')
  await textbox(dialog, 'Holiday name').fill('Shutdown')
  await dialog.getByLabel('First day').fill('2020-07-30')
  await dialog.getByLabel('Last day').fill('2020-07-31')
  await button(dialog, 'Add a make-up day').click()
  await textbox(dialog, 'Make-up day').fill('2020-07-31')
  await button(dialog, 'Save').click()
  await expect(dialog.getByRole('alert')).toContainText('already a day off')
  await textbox(dialog, 'Make-up day').fill('2020-08-01')
  await button(dialog, 'Save').click()

  await expect(calendar).toContainText('has no dates')
  expect((await api('GET', '/calendars')).items.find(({ name }) => name === username).years).toEqual({
    2020: { holidays: { '2020-07-30': 'Shutdown', '2020-07-31': 'Shutdown' }, workdays: ['2020-08-01'] },
  })
  await calendar.getByRole('button', { name: '2020' }).click()
  await button(dialog, 'Remove what was entered').click()
  await button(dialog.filter({ hasText: 'Remove the dates' }), 'Remove').click()
  await expect(calendar).toBeHidden()
})

test('the server’s log is shown and downloaded', async ({ page, open, api }) => {
  const { message } = (await api('GET', '/server/logs')).items.at(-1)
  await open('/configuration/logs')
  await textbox(page, 'Search the log').fill(message)
  await expect(page.getByText(message).first()).toBeVisible()
  expect(await downloaded(page, button(page, 'Download the whole log'))).toContain(message)
})

test.describe('a member', () => {
  test.use({ role: 'member' })

  test('reads the API docs, with this server’s address, but not the users', async ({ page, open, server }) => {
    await open('/configuration/api')
    await textbox(page, 'Search the API').fill('save new task')
    await page.getByRole('button', { name: 'POST /tasks Save' }).click()
    await expect(page.getByText(`curl -X POST '${server.url}api/v1/tasks'`)).toBeVisible()
    const body = page.getByRole('region', { name: 'Request body' })
    await button(body, 'steps').click()
    await expect(body.getByText('for_each')).toBeVisible()
    const document = await downloaded(page, page.getByRole('link', { name: 'Download the OpenAPI document' }))
    expect(JSON.parse(document).paths).toHaveProperty('/tasks')

    await open('/configuration/users')
    await expect(page.getByText('This page is for administrators')).toBeVisible()
  })
})

test('a key can be limited to running one task', async ({ page, open, server, api, username }) => {
  const steps = [{ id: 'a', skill: 'data.set', with: { value: 1 } }]
  const task = await api('POST', '/tasks', { name: `${username} report`, steps })
  await open('/configuration/keys')
  await button(page, 'Create a key').click()
  await textbox(page, 'Name').fill('Report button')
  await page.getByText('Read and run').click()
  await page.getByRole('group', { name: 'Tasks' }).locator('.n-select').click()
  await page.getByText(`${username} report`).click()
  await textbox(page, 'Name').click()
  await button(page, 'Create').click()
  await expect(row(page, 'Report button')).toContainText(/Read and run.*1 task/)
  const key = await page.getByRole('group', { name: 'Key', exact: true }).locator('pre').innerText()
  const call = async (method: string, path: string) =>
    (await fetch(`${server.direct}/api/v1${path}`, { method, headers: { authorization: `Bearer ${key}` } })).status
  expect([await call('POST', `/tasks/${task.id}/runs`), await call('DELETE', `/tasks/${task.id}`)]).toEqual([202, 403])
})

import { createServer } from 'node:net'
import { apiAs, expect, test } from './support'
import { button, downloaded, region } from './support/controls'

const rows = (page) => page.locator('tbody tr')
const task = (name) => ({ name, steps: [{ id: 'a', skill: 'data.set', with: { value: 1 } }] })

async function choose(page, field, choice) {
  await page.getByLabel(field, { exact: true }).fill(choice)
  await page.locator('.n-base-select-option').getByText(choice, { exact: true }).click()
}

test.describe('an auditor', () => {
  test.use({ role: 'auditor' })

  test('lands on the log, has no other menu, and filters, exports and verifies it', async ({
    page,
    open,
    server,
    username,
  }) => {
    const admin = await apiAs(server, 'admin')
    const member = `of-${username}`
    await admin('POST', '/users', { username: member, password: 'lingshu-dev-password', role: 'member' })
    const theirs = await apiAs(server, member)
    await theirs('POST', '/tasks', task('设备日报'))
    await expect(theirs('GET', '/users')).rejects.toThrow('403')

    await open('/')
    await expect(page).toHaveURL(/#\/audit$/)
    await expect(page.getByRole('navigation').first().getByRole('listitem')).toHaveText(['Audit'])
    await page.getByRole('textbox', { name: 'User', exact: true }).fill(member)
    await expect(rows(page)).toHaveText([
      /The server.*Was refused a request.*GET \/users/s,
      /Created a task/,
      /Logged in/,
    ])
    await choose(page, 'Action', 'Tasks and runs')
    await expect(rows(page)).toHaveText([/设备日报.*127\.0\.0\.1/s])

    await button(page, 'Export').click()
    const lines = (await downloaded(page, page.getByText('CSV, for Excel'))).trim().split('\r\n')
    expect(lines).toEqual([
      expect.stringContaining('seq,at,space'),
      expect.stringContaining('task.create,done,设备日报'),
    ])
    await page.getByLabel('To this day').fill('2020-01-01')
    await expect(page.getByText('No entries')).toBeVisible()

    await page.getByRole('link', { name: 'Integrity and keeping' }).click()
    await button(page, 'Verify now').click()
    await expect(region(page, 'Integrity')).toContainText('The audit log is intact')
    await expect(page.getByRole('checkbox', { name: 'Keep them for ever' })).toHaveClass(/disabled/)
    await expect(button(page, 'Save')).toHaveCount(0)
  })
})

test('an admin forwards the log to syslog, and sees how that goes', async ({ page, open, api }) => {
  let [received, isDown] = ['', true]
  const receiver = createServer((socket) =>
    isDown ? socket.resetAndDestroy() : socket.on('data', (data) => (received += data)),
  )
  await new Promise((listening) => receiver.listen(0, '127.0.0.1', listening))

  await open('/audit?tab=keeping')
  await page.getByText('Keep them for ever').click()
  await page.getByRole('textbox', { name: 'Days' }).fill('30')
  await page.getByText('TCP', { exact: true }).click()
  await page.getByRole('textbox', { name: 'Host' }).fill('127.0.0.1')
  await page.getByRole('textbox', { name: 'Port' }).fill(String(receiver.address().port))
  await button(page, 'Save').click()
  await expect(page.getByRole('alert')).toContainText('at least 180 days')
  await page.getByText('Keep them for ever').click()
  await button(page, 'Save').click()

  const status = region(page, 'Keeping and forwarding').getByRole('status')
  await expect(status).toContainText('Could not send to tcp://127.0.0.1', { timeout: 15_000 })
  isDown = false
  await expect(status).toContainText('Working', { timeout: 30_000 })
  expect(received).toContain('audit.settings')
  await api('PUT', '/audit/settings', {})
  receiver.close()
})

test('the log reads in Chinese', async ({ page, open, api, context }) => {
  await context.addInitScript(() => localStorage.setItem('lingshu.language', 'zh'))
  const step = { id: 'a', skill: 'file.read', with: { path: "{{ '../beyond.txt' }}" } }
  const { id } = await api('POST', '/tasks', { name: '巡检', steps: [step] })
  await api('POST', `/tasks/${id}/runs?wait=30`, {})
  await open('/audit')
  await expect(rows(page)).toHaveText([/调用超出权限被拒绝.*巡检 · /s, /创建任务/])
  await expect(rows(page).first()).not.toContainText('outside')
})

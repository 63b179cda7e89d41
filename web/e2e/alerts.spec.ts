import { expect, logIn, test } from './support'

const failing = { name: '<i>夜间备份</i>', steps: [{ id: 'a', skill: 'file.read', with: { path: 'absent.txt' } }] }

test('repeated failures pop up and sound once, until acknowledged, assigned and closed', async ({
  page,
  open,
  api,
  username,
}) => {
  await page.addInitScript(() => {
    const { start } = OscillatorNode.prototype
    OscillatorNode.prototype.start = function (at) {
      window.hasSounded = true
      start.call(this, at)
    }
  })
  const task = await api('POST', '/tasks', { ...failing, alerts: { sound: true } })
  await open('/alerts')
  await expect(page.getByText('No open alerts')).toBeVisible()
  expect(await page.evaluate(() => isSecureContext)).toBe(false)
  await page.getByRole('button', { name: 'Notifications' }).click()
  await expect(page.getByText('Desktop notifications need HTTPS')).toBeVisible()
  await page.keyboard.press('Escape')

  for (let time = 0; time < 3; time++) await api('POST', `/tasks/${task.id}/runs?wait=30`)
  await expect(page.getByText(`${failing.name} · Failed`)).toHaveCount(1)
  await expect(page.getByRole('button', { name: 'Notifications, 1 unread' })).toBeVisible()
  await page.waitForFunction(() => window.hasSounded)

  const alert = page.getByRole('article', { name: failing.name })
  await expect(alert).toContainText('Failed 3 times')
  await alert.getByRole('button', { name: 'Acknowledge' }).click()
  await alert.getByRole('button', { name: 'Assign' }).click()
  await page.locator('.n-dropdown-option', { hasText: username }).click()
  await expect(alert).toContainText(`Acknowledged by ${username} · Assigned to ${username}`)
  await alert.getByRole('button', { name: 'Close' }).click()
  await page.getByRole('textbox', { name: 'Note' }).fill('磁盘已更换')
  await page.getByRole('button', { name: 'Close the alert' }).click()
  await expect(page.getByText('No open alerts')).toBeVisible()
  await page.getByText('Closed', { exact: true }).click()
  await expect(alert).toContainText('磁盘已更换')
})

test('where the browser allows it, a window that is not in front notifies the desktop', async ({
  page,
  context,
  server,
  api,
  username,
}) => {
  await context.grantPermissions(['notifications'])
  await page.addInitScript(() => {
    document.hasFocus = () => false
    window.Notification = class extends Notification {
      constructor(title, options) {
        super(title, options)
        window.notified = title
      }
    }
  })
  await page.goto(server.direct)
  const read = page.waitForResponse(/\/alerts\?/)
  await Promise.all([logIn(page, username), read, page.waitForResponse(/\/notifications\?/)])
  const task = await api('POST', '/tasks', failing)
  await api('POST', `/tasks/${task.id}/runs`)
  await expect.poll(() => page.evaluate(() => window.notified)).toBe(`${failing.name} · Failed`)
})

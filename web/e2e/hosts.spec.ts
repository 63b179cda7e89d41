import { expect, test } from './support'
import { button, region } from './support/controls'
import { startSshd } from './support/sshd'

let sshd
test.beforeAll(async () => (sshd = await startSshd('open sesame')))
test.afterAll(() => sshd.stop())

test('a host is added and trusted, takes typing, and shows an approved command', async ({ page, open, api }) => {
  const [dialog, host] = [page.getByRole('dialog'), region(page, 'web-1')]
  const field = (name) => dialog.getByRole('group', { name }).locator('input, textarea, [role=textbox]').first()

  await open('/configuration/hosts')
  await button(page, 'Add a host').click()
  await field(/^Name/).fill('web-1')
  await field(/^Host\W*$/).fill('127.0.0.1')
  await field('Port').fill(String(sshd.port))
  await field('User name').fill(sshd.username)
  await field('Log in with').click()
  await page.getByText('Private key', { exact: true }).click()
  await field('Passphrase').fill('open sesame')
  await field('Private key').fill(sshd.key)
  await button(dialog, 'Save').click()
  await expect(dialog).toContainText(sshd.fingerprint)
  await button(dialog, 'Trust this key').click()
  await expect(dialog).toContainText('Connected')
  await button(dialog, 'Save').click()
  await expect(region(page, 'Hosts')).toContainText('Reachable')

  await button(host, 'Open a terminal').click()
  await expect(button(host, 'Close the terminal')).toBeVisible()
  await page.keyboard.type('echo the-quick-brown-fox-$((6 * 7))')
  await page.keyboard.insertText('台设备')
  await page.keyboard.press('Enter')
  await expect(host).toContainText('the-quick-brown-fox-42台设备')
  await page.keyboard.type('yes\n')
  await expect(host).toContainText('yyyy')
  await page.keyboard.press('Control+c')
  await page.keyboard.type('exit\n')
  await expect(host).toContainText('You have logged out.')

  const command = 'echo "$word" open sesame; : reboot'
  const step = { id: 'a', skill: 'ssh.run', with: { connection: 'web-1', command, variables: { word: '<b>完成</b>' } } }
  const task = await api('POST', '/tasks', { name: 'Nightly restart', steps: [step] })
  const run = await api('POST', `/tasks/${task.id}/runs`)
  await open(`/runs/${run.id}`)
  const approval = region(page, 'Approval for Nightly restart')
  await expect(approval.locator('pre')).toHaveText(`export word='<b>完成</b>'\necho "$word" [secret]; : reboot`)
  await button(approval, 'Approve').click()

  await open('/configuration/hosts')
  const activity = region(page, 'What tasks run here')
  await expect(activity).toContainText('<b>完成</b> [secret]')
  await expect(activity).toContainText('Exit code 0')
  await expect(region(page, 'Hosts')).toContainText('Connected')
  await activity.getByRole('link', { name: 'Nightly restart' }).click()
  await expect(page).toHaveURL(new RegExp(run.id))
})

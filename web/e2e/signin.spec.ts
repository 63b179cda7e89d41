// These change how everyone logs in, so each has a server of its own.

import { spawn } from 'node:child_process'
import { createHmac } from 'node:crypto'
import { createInterface } from 'node:readline'
import { test as base, apiAs, expect, logIn, PASSWORD } from './support'
import { button } from './support/controls'
import { startServers } from './support/servers'

const textbox = (within, name) => within.getByRole('textbox', { name, exact: true })
const row = (page, text) => page.getByRole('row').filter({ hasText: text })

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern
  own: async ({}, use) => {
    const servers = await startServers(PASSWORD)
    await use({ ...servers, api: await apiAs(servers, 'admin') })
    await servers.stop()
  },

  issuer: async ({ own }, use) => {
    const provider = spawn('node', ['../crates/lingshu/tests/product/support/oidc.mjs', own.url])
    for await (const line of createInterface(provider.stdout)) {
      if (!line.startsWith('issuer ')) continue
      await use(line.split(' ')[1])
      break
    }
    provider.kill()
  },
})

/** RFC 6238, for the period so many after the present one. */
function codeOf(base32, ahead = 0) {
  const bits = [...base32].map((c) => 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.indexOf(c).toString(2).padStart(5, '0'))
  const key = Buffer.from(
    bits
      .join('')
      .match(/.{8}/g)
      .map((byte) => parseInt(byte, 2)),
  )
  const period = Buffer.alloc(8)
  period.writeUInt32BE(Math.floor(Date.now() / 30_000) + ahead, 4)
  const hash = createHmac('sha1', key).update(period).digest()
  return String((hash.readUInt32BE(hash[19] & 15) & 0x7fffffff) % 1e6).padStart(6, '0')
}

async function logOut(page) {
  await button(page, 'Account').click()
  await page.getByText('Log out').click()
}

async function typeLogin(page, username, password) {
  await textbox(page, 'Username').fill(username)
  await textbox(page, 'Password').fill(password)
  await page.keyboard.press('Enter')
}

async function typeNewPassword(within, password) {
  for (const label of ['New password', 'Type it again']) await textbox(within, label).fill(password)
}

async function atProvider(page, who) {
  await textbox(page, 'Who').fill(who)
  await button(page, 'Continue').click({ noWaitAfter: true })
}

test('an admin sets up single sign-on, and someone logs in at the real provider', async ({
  page,
  context,
  own,
  issuer,
}) => {
  const people = { s1: { preferred_username: 'li', name: 'Duty officer', groups: ['it', 'plant'] } }
  await fetch(`${issuer}/people`, { method: 'PUT', body: JSON.stringify(people) })
  const [team, dialog] = [await own.api('POST', '/teams', { name: 'Plant' }), page.getByRole('dialog')]
  await page.goto(`${own.url}#/configuration/sign-in`)
  await logIn(page, 'admin')
  await button(page.getByRole('region', { name: 'Single sign-on' }), 'Set up').click()
  const fields = { Issuer: issuer, 'Client id': 'lingshu', 'Client secret': 'wrong', 'Groups of administrators': 'it' }
  for (const [label, text] of Object.entries(fields)) await textbox(dialog, label).fill(text)
  await button(dialog, 'Test').click()
  await expect(dialog).toContainText("refused the client's id or secret")
  await textbox(dialog, 'Client secret').fill('a secret: 100% +/=')
  await button(dialog, 'Test').click()
  await expect(dialog).toContainText('These settings work.')
  await button(dialog, 'Save').click()
  await expect(page.getByText('In use')).toBeVisible()

  await page.goto(`${own.url}#/teams/${team.id}?tab=settings`)
  const groups = page.getByRole('region', { name: 'Groups that join' })
  await button(groups, 'Add a group').click()
  await textbox(groups, 'Group').fill('plant')
  await button(groups, 'Save').click()
  await expect(button(groups, 'Save')).toBeDisabled()
  await logOut(page)

  await button(page, 'Log in with SSO').click()
  await atProvider(page, 'nobody')
  await expect(page.getByRole('alert')).toContainText('access_denied')
  await page.goto(`${own.url}#/teams`)
  await button(page, 'Log in with SSO').click()
  await atProvider(page, 's1')
  await expect(button(page, 'Account')).toContainText('Duty officer')
  await expect(page).toHaveURL(`${own.url}#/teams`)
  await expect(page.getByRole('main')).toContainText(/Plant.*Viewer/)

  // An expired login is renewed in another window, so what was typed stays.
  await page.goto(`${own.url}#/configuration/sign-in`)
  await textbox(page, 'Least length').fill('14')
  // It expires as the form is sent, since a poll that noticed first would cover the button.
  const expire = (route) => context.clearCookies().then(() => route.continue())
  await page.route('**/sign-in/policy*', expire, { times: 1 })
  await button(page, 'Save').click()
  const opened = context.waitForEvent('page')
  await button(dialog, 'Log in with SSO').click()
  await atProvider(await opened, 's1')
  await expect.poll(async () => (await own.api('GET', '/sign-in')).policy.password.min_length).toBe(14)
})

test('a temporary password, required codes and a reset link are all met at the login page', async ({ page, own }) => {
  const user = await own.api('POST', '/users', { username: 'ann', password: PASSWORD })
  await own.api('POST', `/users/${user.id}/temporary-password`, { password: PASSWORD })
  await own.api('PUT', '/sign-in/policy', { totp: 'everyone', password: { kinds: 3 } })
  await page.goto(own.url)
  await typeLogin(page, 'ann', PASSWORD)
  const secret = await page.getByLabel('Key', { exact: true }).textContent()
  const recovery = await page.getByRole('listitem').first().textContent()
  await textbox(page, 'One-time code').fill(codeOf(secret, 1))
  await page.keyboard.press('Enter')
  await typeNewPassword(page, 'only small letters')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('alert')).toContainText('too few kinds')
  await typeNewPassword(page, 'Chosen by Ann')
  await page.keyboard.press('Enter')
  await logOut(page)

  await own.api('PUT', '/sign-in/policy', {})
  await logIn(page, 'admin')
  await page.goto(`${own.url}#/configuration/users`)
  await button(row(page, 'ann'), 'Reset password').click()
  await expect(page.getByRole('dialog')).toContainText('They use two-step login')
  await page.getByText('make a link').click()
  await page.goto(await textbox(page, 'Link').inputValue())
  await typeNewPassword(page, 'Chosen again')
  await page.keyboard.press('Enter')
  await page.getByRole('link', { name: 'Log in' }).click()
  await logOut(page)
  await typeLogin(page, 'ann', 'Chosen again')
  await textbox(page, 'One-time code').fill(recovery)
  await page.keyboard.press('Enter')
  await expect(button(page, 'Account')).toContainText('ann')
})

test('someone turns two-step login on and off from their menu', async ({ page, open, api }) => {
  const dialog = page.getByRole('dialog')
  const begin = async () => {
    await button(page, 'Account').click()
    await page.getByText('Two-step login', { exact: true }).click()
    await textbox(dialog, 'Your password').fill(PASSWORD)
  }
  await open('/')
  await begin()
  await page.keyboard.press('Enter')
  const secret = await dialog.getByLabel('Key', { exact: true }).textContent()
  await textbox(dialog, 'One-time code').fill(codeOf(secret))
  await page.keyboard.press('Enter')
  await expect(dialog).toBeHidden()
  await expect(api('GET', '/auth/me')).rejects.toThrow('401')

  await begin()
  await dialog.getByText('Turn off').click()
  await textbox(dialog, 'One-time code').fill(codeOf(secret, 1))
  await page.keyboard.press('Enter')
  await expect(page.getByText('Two-step login is off')).toBeVisible()
})

test('an idle page warns, is logged out though it polls, and keeps what was typed', async ({ page, own }) => {
  await own.api('PUT', '/sign-in/policy', { idle_minutes: 1 })
  await page.goto(`${own.url}#/configuration/sign-in`)
  await logIn(page, 'admin')
  await textbox(page, 'Least length').fill('14')
  await expect(page.getByRole('dialog', { name: 'Are you still there?' })).toBeVisible({ timeout: 90_000 })
  const again = page.getByRole('dialog', { name: 'Your login has expired' })
  await textbox(again, 'Password').fill(PASSWORD, { timeout: 90_000 })
  await page.keyboard.press('Enter')
  await expect(again).toBeHidden()
  await expect(textbox(page, 'Least length')).toHaveValue('14')
})

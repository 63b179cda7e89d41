import { randomBytes } from 'node:crypto'
import { apiAs, test as base, expect, logIn, PASSWORD } from '.'
import { button } from './controls'

export { expect }

/** `author` is a second user, in a browser of their own. The test's own user is an ordinary member. */
export const test = base.extend({
  role: 'member',

  author: async ({ browser, server }, use) => {
    const [admin, username] = [await apiAs(server, 'admin'), `author-${randomBytes(4).toString('hex')}`]
    await admin('POST', '/users', { username, password: PASSWORD, role: 'admin' })
    const page = await browser.newPage()
    const faults = []
    page.on('pageerror', (fault) => faults.push(fault.stack))
    async function open(path) {
      const isFirst = page.url() === 'about:blank'
      await page.goto(`${server.url}#${path}`)
      if (isFirst) await logIn(page, username)
    }
    await use({ username, page, open, api: await apiAs(server, username) })
    await page.close()
    expect(faults).toEqual([])
  },
})

export const dialog = (page) => page.getByRole('dialog').last()
export const card = (page, name) => page.getByRole('article', { name, exact: true })
export const group = (within, name) => within.getByRole('group', { name: new RegExp(`^${name}\\W*$`) })
export const box = (within, name) => group(within, name).locator('input, textarea').first()

/** Chooses it in a menu, or adds it to one that takes new entries. */
export async function choose(page, name, option) {
  await group(dialog(page), name).locator('.n-base-selection').click()
  await page.keyboard.type(option)
  await page.locator('.n-base-select-option:visible').getByText(option, { exact: true }).click()
}

/** Goes through both steps of the open dialog. */
export async function confirmPublishing(page) {
  await button(dialog(page), 'Next').click()
  await button(dialog(page), 'Publish').click()
  await expect(page.getByRole('dialog')).toBeHidden()
}

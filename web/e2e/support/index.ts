import { randomBytes } from 'node:crypto'
import { test as base, expect } from '@playwright/test'
import { startServers } from './servers'

export { expect }
export const PASSWORD = 'lingshu-dev-password'

/** `api('POST', '/tasks', document)`, which throws unless it succeeds. Text is sent as it is. */
export async function apiAs(server, username) {
  const call = async (headers, method, path, content) => {
    const body = typeof content === 'string' ? content : JSON.stringify(content)
    const response = await fetch(`${server.direct}/api/v1${path}`, { method, body, headers })
    const text = await response.text()
    if (!response.ok) throw new Error(`${method} ${path}: ${text}`)
    return text && JSON.parse(text)
  }
  const { token } = await call({}, 'POST', '/auth/login', { username, password: PASSWORD })
  return call.bind(null, { authorization: `Bearer ${token}` })
}

export async function logIn(page, username) {
  await page.locator('[autocomplete=username]').fill(username)
  await page.locator('[autocomplete=current-password]').fill(PASSWORD)
  await page.keyboard.press('Enter')
  await expect(page.getByRole('navigation').first()).toBeVisible()
}

export function watchForFaults(context) {
  const faults = []
  context.on('weberror', (fault) => faults.push(fault.error().stack))
  context.on('console', (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()))
  context.on('request', (request) => {
    if (!/^(blob:)?http:\/\/(lingshu\.test|127\.0\.0\.1):/.test(request.url())) faults.push(request.url())
  })
  return faults
}

export const test = base.extend({
  /** The role of the test's own new user. */
  role: ['admin', { option: true }],

  server: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      // While working on the pages, `LINGSHU_E2E_URL` names Vite's server instead.
      const url = process.env.LINGSHU_E2E_URL
      if (url) return use({ url, direct: url.replace(/\/$/, '') })
      const servers = await startServers(PASSWORD)
      await use(servers)
      await servers.stop()
    },
    { scope: 'worker' },
  ],

  username: async ({ server, role }, use) => {
    const [admin, username] = [await apiAs(server, 'admin'), `user-${randomBytes(4).toString('hex')}`]
    await admin('POST', '/users', { username, password: PASSWORD, role })
    await use(username)
  },

  api: async ({ server, username }, use) => use(await apiAs(server, username)),

  /** Every test also fails on a script error, a breach of the content policy, or a request to another host. */
  context: async ({ context }, use) => {
    const faults = watchForFaults(context)
    await use(context)
    expect(faults).toEqual([])
  },

  /** `await open('/tasks')` shows that page, logging in the first time. */
  open: async ({ page, server, username }, use) => {
    await use(async (path) => {
      const isFirst = page.url() === 'about:blank'
      await page.goto(`${server.url}#${path}`)
      if (isFirst) await logIn(page, username)
    })
  },
})

import { randomBytes } from 'node:crypto'
import { apiAs, test as base, expect, logIn, PASSWORD, watchForFaults } from '.'

export { expect }

/** Gives a wait until the page has all that it asked for. Till then, the page before it may still be shown. */
function watchRequests(page) {
  const pending = new Set()
  let busyAt = 0
  page.on('request', (request) => pending.add(request))
  const end = (request) => pending.delete(request) && (busyAt = Date.now())
  page.on('response', (response) => end(response.request())).on('requestfailed', end)
  page.on('domcontentloaded', () => pending.clear())
  return async () => {
    busyAt = Date.now()
    await expect.poll(() => !pending.size && Date.now() - busyAt > 250, { intervals: [50] }).toBe(true)
  }
}

export const test = base.extend({
  /** `await person('Ed')` is a new user, with a browser of their own. Their pages' refused requests are in `refused`. */
  person: async ({ browser, server, viewport, locale }, use) => {
    const [admin, checks] = [await apiAs(server, 'admin'), []]
    await use(async (name, { role = 'member', clearance } = {}) => {
      const username = `${name.toLowerCase()}-${randomBytes(4).toString('hex')}`
      const { id } = await admin('POST', '/users', { username, name, password: PASSWORD, role })
      if (clearance) await admin('PATCH', `/users/${id}`, { clearance })
      const context = await browser.newContext({ viewport, locale })
      checks.push({ context, faults: watchForFaults(context) })
      const [page, refused] = [await context.newPage(), []]
      page.on('response', (response) => response.status() === 403 && refused.push(response.url()))

      async function open(path, team) {
        const isFirst = page.url() === 'about:blank'
        await page.goto(`${server.url}${team ? `?space=${team.id}` : ''}#${path}`)
        if (isFirst) await logIn(page, username)
      }
      // Logging in would make them online.
      let session
      const api = async (...request) => (await (session ??= apiAs(server, username)))(...request)
      return { id, name, username, page, refused, open, api, settled: watchRequests(page) }
    })
    await Promise.all(checks.map(({ context }) => context.close()))
    expect(checks.flatMap(({ faults }) => faults)).toEqual([])
  },
})

/** A team of `admin`'s, whose `api` is theirs inside it. `members` is such as `{ editor: ed }`. */
export async function teamOf(admin, members = {}, more = {}) {
  const team = await admin.api('POST', '/teams', { name: `Depot ${randomBytes(2).toString('hex')}`, ...more })
  for (const [role, { username }] of Object.entries(members)) {
    await admin.api('POST', `/teams/${team.id}/members`, { username, role })
  }
  return { ...team, api: within(team, admin) }
}

export function within(team, { api }) {
  return (method, path, body) => api(method, `${path}${path.includes('?') ? '&' : '?'}space=${team.id}`, body)
}

export const task = (name, more = {}) => ({
  name,
  steps: [{ id: 'one', skill: 'data.set', with: { value: 1 } }],
  ...more,
})
export const item = (within, name) => within.getByRole('listitem', { name, exact: true })
export const tab = (page, name) => page.getByRole('main').getByRole('link', { name, exact: true })
export const option = (page, text) => page.locator('.n-base-select-option:visible', { hasText: text })

import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, test } from './support'
import { button, downloaded, region } from './support/controls'

const set = (id, value, rest = {}) => ({ id, name: id, skill: 'data.set', with: { value }, ...rest })
const ask = { id: 'ask', name: 'Ask', skill: 'flow.approve', with: { message: 'Stop the <b>fan</b>?' } }

const runToEnd = (api, task, input = {}) => api('POST', `/tasks/${task.id}/runs?wait=60`, { input })

test('a run is started with inputs, fails, is mended and resumed, and gives its file', async ({ page, api, open }) => {
  const task = await api('POST', '/tasks', {
    name: 'Fault report',
    inputs: { hours: { type: 'integer', label: 'Hours' } },
    steps: [
      { id: 'read', name: 'Read faults', skill: 'table.read', with: { path: 'faults.csv' } },
      { id: 'save', name: 'Save', skill: 'file.write', with: { path: 'out.txt', content: '{{ input.hours }} hours' } },
    ],
  })
  await open(`/tasks/${task.id}`)
  await button(page, 'Run now').click()
  await page.getByRole('textbox', { name: 'Hours' }).fill('eight')
  await button(page, 'Run').click()
  await expect(page.getByRole('group', { name: 'Hours' }).getByRole('alert')).toBeVisible()
  await page.getByRole('textbox', { name: 'Hours' }).fill('8')
  await button(page, 'Run').click()

  const summary = region(page, 'This run')
  await expect(summary).toContainText('Failed at “Read faults”')
  await expect(summary).toContainText('faults.csv')
  await expect(page.getByRole('link', { name: 'See the alert' })).toHaveAttribute('href', `#/alerts?task=${task.id}`)
  await api('PUT', '/files/content?path=faults.csv', 'name,hours\npump,2\n')
  await button(summary, 'Resume').click()
  await expect(summary).toContainText('2 of 2 steps done')
  await expect(region(page, 'Log').getByRole('option')).toHaveText([/failed/, /run failed/, /resumed/, /Read/, /Save/])
  await expect(region(page, 'Trends')).toContainText('100%')

  const graph = region(page, 'Steps')
  await graph.getByText('Read faults').click()
  await expect(region(page, 'Output').getByRole('cell', { name: 'pump' })).toBeVisible()
  await graph.getByText('Save', { exact: true }).click()
  expect(await downloaded(page, page.getByRole('link', { name: 'Download out.txt' }))).toBe('8 hours')
})

test('an edited task is run again with the same inputs', async ({ page, api, open }) => {
  const document = (value) => ({ name: 'Greeting', inputs: { unit: { default: 'A' } }, steps: [set('say', value)] })
  const task = await api('POST', '/tasks', document('{{ input.unit.missing }}'))
  const run = await runToEnd(api, task, { unit: 'B' })
  await open(`/runs/${run.id}`)
  await expect(button(page, 'Resume')).toBeVisible()
  await expect(button(page, 'Run again with the newest version')).toBeHidden()

  await api('PUT', `/tasks/${task.id}`, document('Unit {{ input.unit }}'))
  await button(page, 'Run again with the newest version').click()
  await button(page, 'Run').click()
  await expect(region(page, 'Result')).toContainText('Unit B')
})

test("a new run is followed, its sub-task's approval is given in place, and another is cancelled", async ({
  page,
  api,
  open,
}) => {
  const caller = (name, { id }) =>
    api('POST', '/tasks', { name, steps: [{ id: 'call', skill: 'task.run', with: { task: id } }] })
  const inner = await api('POST', '/tasks', { name: 'Permit', steps: [ask] })
  const task = await caller('Repair', await caller('Procedure', inner))
  await api('POST', `/tasks/${inner.id}/runs`, {})
  await open(`/tasks/${task.id}`)
  await expect(page.getByText('This task has not run yet')).toBeVisible()

  await api('POST', `/tasks/${task.id}/runs`, {})
  const approval = region(page, 'Approval for Permit')
  await expect(approval).toContainText('Stop the <b>fan</b>?')
  await approval.getByRole('textbox').fill('After noon')
  await button(approval, 'Approve').click()
  await expect(region(page, 'Result')).toContainText('After noon')

  await api('POST', `/tasks/${task.id}/runs`, {})
  await button(page, 'Go to the newest run').click()
  await button(page, 'Cancel the run').click()
  await button(page, 'Stop it now').click()
  await expect(region(page, 'This run')).toContainText('Cancelled before it finished')
})

test('each uncertain write is decided by itself', async ({ page, api, open }) => {
  const calls = []
  const other = createServer((request, response) => {
    if (calls.includes(request.url)) response.end('{}')
    calls.push(request.url)
    if (calls.length === 2) other.closeAllConnections()
  }).listen(0, '127.0.0.1')
  await once(other.unref(), 'listening')
  const post = { method: 'POST', url: `http://127.0.0.1:${other.address().port}/{{ item }}` }
  const send = { id: 'send', name: 'Send', skill: 'http.request', for_each: ['a', 'b'], concurrency: 2, with: post }
  const run = await runToEnd(api, await api('POST', '/tasks', { name: 'Orders', steps: [send] }))

  await open(`/runs/${run.id}`)
  await button(page, 'Decide how to go on').click()
  await page.getByRole('group', { name: 'Send #1' }).getByText('go on without it').click()
  await button(page, 'Confirm').click()
  await expect(page.getByText('Choose for every step first.')).toBeVisible()
  await page.getByRole('group', { name: 'Send #2' }).getByText('do it again').click()
  await button(page, 'Confirm').click()
  await expect(region(page, 'This run')).toContainText('Partly done')
  expect(calls.slice(2)).toEqual(['/b'])
  other.close()
})

test('a long log survives a cut, and a failed item is found and skipped', async ({ page, api, open, server }) => {
  const items = Array.from({ length: 600 }, (_, n) => (n === 590 ? {} : { n }))
  const task = await api('POST', '/tasks', {
    name: 'Stock',
    steps: [set('check', '{{ item.n }}', { for_each: items })],
  })
  const run = await runToEnd(api, task)
  const cut = async (route) => {
    const url = `${server.direct}/api/v1/runs/${run.id}/events`
    const cookie = await route.request().headerValue('cookie')
    const events = (await (await fetch(url, { headers: { cookie } })).text()).split('\n\n')
    await route.fulfill({ contentType: 'text/event-stream', body: `${events.slice(0, 300).join('\n\n')}\n\n` })
  }
  await page.route('**/events?after=0', cut)
  const goneOn = page.waitForRequest(/events\?after=[1-9]/, { timeout: 90_000 })
  await open(`/runs/${run.id}`)
  await goneOn

  const log = region(page, 'Log')
  await expect(log.getByRole('option').last()).toContainText('run failed')
  await expect(log.getByText('594 lines')).toBeVisible()
  expect(await log.getByRole('option').count()).toBeLessThan(100)
  await log.getByRole('listbox').hover()
  await page.mouse.wheel(0, -500)
  await expect(log.getByRole('checkbox', { name: 'Auto-scroll' })).not.toBeChecked()
  await log.getByText('Errors', { exact: true }).click()
  await log.getByLabel('Search the log').fill('#591')
  await expect(log.getByRole('option')).toHaveCount(1)
  await log.getByRole('option').click()
  await expect(region(page, 'The whole line')).toContainText('item.n')
  expect(await downloaded(page, button(log, 'Download the lines shown'))).toMatch(/^.* ERROR check #591: .*\n$/)

  await button(page, 'Show the failed step').click()
  await expect(region(page, 'Items')).toContainText('590 of 600 items done')
  await expect(region(page, 'Items').getByRole('listitem')).toHaveText([/Item 591/])
  await button(page, 'Skip the failed step').click()
  await button(page, 'Skip and go on').click()
  await expect(region(page, 'This run')).toContainText('Partly done')
  await expect(region(page, 'Items')).toContainText('600 of 600 items done')
})

test('each slot says why it did or did not run', async ({ page, api, open }) => {
  const task = await api('POST', '/tasks', {
    name: 'Rounds',
    triggers: [{ schedule: 'every 2 seconds' }],
    steps: [ask],
  })
  await open(`/tasks/${task.id}?tab=slots`)
  await expect(page.getByText('This task is stopped')).toBeVisible()
  await button(page, 'Start').click()
  await expect(page.getByText('Skipped, because the previous run was still going.').first()).toBeVisible()
  await button(page, 'Stop').click()
  await page.getByRole('link', { name: 'Open the run' }).click()
  await expect(region(page, 'This run')).toContainText('Waiting for approval, until')
})

test('events pass the proxy one by one, while the run is still going', async ({ page, api, open }) => {
  const task = await api('POST', '/tasks', { name: 'Permit', steps: [set('first', 1), ask] })
  const run = await api('POST', `/tasks/${task.id}/runs`, {})
  await open('/')
  const firstLine = (id) =>
    new Promise((resolve) =>
      new EventSource(`api/v1/runs/${id}/events`).addEventListener('log', ({ data }) => resolve(data)),
    )
  expect(JSON.parse(await page.evaluate(firstLine, run.id)).step).toBe('first')
  expect((await api('GET', `/runs/${run.id}`)).ended_at).toBeNull()
})

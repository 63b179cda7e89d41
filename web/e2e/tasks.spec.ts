import { LAST_DAY, wordsFor } from '../src/tasks/schedule/picks'
import { expect, test } from './support'
import { button } from './support/controls'

const steps = [{ id: 'pause', skill: 'flow.sleep', with: { duration: '1s' } }]
const box = (scope, name) => scope.getByRole('textbox', { name })
const card = (page, name) => page.getByRole('listitem', { name, exact: true })
const onlyTask = async (api) => (await api('GET', '/tasks')).items[0]

test('what the picker writes is read as it was picked, in both languages', async ({ api }) => {
  const picks = { count: 1, unit: 'hour', weekdays: [6, 2], days: [LAST_DAY, 22, 3], date: '2027-03-04', time: '03:05' }
  const cases = [
    ['interval', {}, ['01-01T01:00', '01-01T02:00']],
    ['interval', { count: 90, unit: 'minute' }, ['01-01T01:30', '01-01T03:00']],
    ['daily', { time: '00:30' }, ['01-01T00:30', '01-02T00:30']],
    ['workingDays', { time: '12:00' }, ['01-04T12:00', '01-05T12:00']],
    ['weekly', {}, ['01-03T03:05', '01-06T03:05', '01-10T03:05']],
    ['weekly', { weekdays: [0] }, ['01-04T03:05', '01-11T03:05']],
    ['monthly', {}, ['01-03T03:05', '01-22T03:05', '01-31T03:05', '02-03T03:05']],
    ['monthly', { days: [LAST_DAY] }, ['01-31T03:05', '02-28T03:05']],
    ['monthly', { days: [1] }, ['01-01T03:05', '02-01T03:05']],
    ['once', {}, ['03-04T03:05']],
  ]
  for (const [repeat, changes, times] of cases) {
    for (const schedule of wordsFor(repeat, { ...picks, ...changes })) {
      const preview = { schedule, timezone: 'UTC', after: '2027-01-01T00:00:00Z', count: times.length }
      const { next } = await api('POST', '/schedules/preview', preview)
      expect(
        next.map((time) => time.slice(5, 16)),
        schedule,
      ).toEqual(times)
    }
  }
})

test('a task is made in the form, with its faults shown at their fields, and started', async ({ page, open, api }) => {
  await open('/tasks')
  await expect(page.getByText('Make your first task')).toBeVisible()
  await button(page, 'New task').click()
  await button(page, 'On a schedule').click()
  await box(page, 'Schedule').fill('every Monday')
  await expect(page.getByRole('alert')).toHaveCount(1)
  await button(page, 'Weekly').click()
  await button(page, 'Thu').click()
  await expect(box(page, 'Schedule')).toHaveValue('every Monday and Thursday at 08:30')
  await expect(page.getByRole('list', { name: 'Next runs' }).getByRole('listitem')).toHaveCount(5)

  await button(page, 'Wait').click()
  await button(page, 'Save and start').click()
  await expect(page.getByRole('group', { name: /^Name/ }).getByRole('alert')).toBeVisible()
  await expect(box(page, /^Name/)).toBeFocused()
  await box(page, /^Name/).fill('Inspection')
  await box(page, 'How long').fill('2')
  await box(page, 'Category').fill('Rounds')
  await box(page, 'I need this by').fill('09:00')
  await button(page, 'Add an input').click()
  await box(page, 'Input name').fill('unit')
  await box(page, 'Default').fill('A')
  await button(page, 'When a webhook is called').click()
  await button(page, 'Save and start').click()

  const dialog = page.getByRole('dialog', { name: 'The webhook is ready' })
  const [address, secret] = [await box(dialog, 'Address').inputValue(), await box(dialog, 'Secret').inputValue()]
  await button(dialog, 'I have copied it').click()
  const task = await onlyTask(api)
  await expect(page).toHaveURL(new RegExp(`#/tasks/${task.id}$`))
  expect(task).toMatchObject({ state: 'started', category: 'Rounds', steps: [{ skill: 'flow.sleep' }] })
  expect([task.alerts, task.inputs, task.retries]).toEqual([
    { need_by: '09:00' },
    { unit: { default: 'A' } },
    undefined,
  ])
  const call = (url) => fetch(url, { method: 'POST', body: '{}' }).then(({ ok }) => ok)
  expect(await page.evaluate(call, `${address}?secret=${secret}`)).toBe(true)
})

test('the calendar marks holidays, and every day of a schedule that fires each second', async ({ page, open, api }) => {
  const [calendar, year] = [`site-${Date.now()}`, new Date().getFullYear() + 2]
  const dates = { holidays: { [`${year}-03-10`]: 'Overhaul' } }
  await api('PUT', `/calendars/${calendar}/${year}`, dates)
  const triggers = [{ schedule: `on ${year}-03-12 at 09:00`, calendar }]
  const { id } = await api('POST', '/tasks', { name: 'Overhaul report', triggers, steps })
  await open(`/tasks/${id}/edit`)
  await expect(page.getByRole('cell', { name: `${year}-03-10 · Overhaul` })).toBeVisible()
  await expect(page.getByRole('cell', { name: 'Runs at' })).toHaveAccessibleName(`${year}-03-12 · Runs at 09:00`)
  await api('DELETE', `/calendars/${calendar}/${year}`)
  await page.getByRole('group', { name: 'On a schedule' }).getByRole('button', { name: 'Remove' }).click()

  await button(page, 'On a schedule').click()
  await box(page, 'Schedule').fill('每秒')
  await expect(page.getByText('Every second', { exact: true })).toBeVisible()
  await button(page, 'Next month').click()
  await expect(page.getByRole('cell', { name: /-28 · .*Runs at 00:00, 00:00:01, .*…$/ })).toBeVisible()
})

test('unsaved work is guarded, and carried on to the canvas', async ({ page, open, api }) => {
  await open('/tasks/new')
  await box(page, /^Name/).fill('Half done')
  await button(page, 'Wait').click()
  await button(page, 'Cancel').click()
  await button(page.getByRole('dialog'), 'Cancel').click()
  await button(page, 'Add more steps').click()
  await expect(page).toHaveURL(/\/arrange$/)
  expect(await onlyTask(api)).toMatchObject({ name: 'Half done', state: 'draft', steps: [{ skill: 'flow.sleep' }] })
})

test('editing keeps what the form does not show, and what someone else saved meanwhile', async ({
  page,
  open,
  api,
}) => {
  const inputs = { unit: { description: 'Whose faults', default: 'A' } }
  const document = { name: 'Report', inputs, steps, on_failure: [{ ...steps[0], id: 'tidy' }] }
  const { id } = await api('POST', '/tasks', document)
  await open(`/tasks/${id}/edit`)
  await box(page, 'Shown as').fill('Unit')
  await api('PUT', `/tasks/${id}`, { ...document, retries: 2 })
  await button(page, 'Save').click()
  await button(page, 'Keep mine on top of theirs').click()
  await expect(page).toHaveURL(new RegExp(`#/tasks/${id}$`))
  expect(await onlyTask(api)).toMatchObject({
    ...document,
    retries: 2,
    inputs: { unit: { ...inputs.unit, label: 'Unit' } },
  })
})

test('the list searches, filters, and acts on one task or several', async ({ page, open, api }) => {
  await api('POST', '/tasks', { name: 'Daily report', triggers: [{ schedule: '每个工作日早上8点半' }], steps })
  await api('POST', '/tasks', { name: 'Stocktake', draft: true })
  await open('/tasks')
  await expect(card(page, 'Daily report')).toContainText('Every working day at 08:30')

  await page.getByRole('checkbox', { name: 'Select all' }).click()
  const bar = page.getByRole('group', { name: 'Selection' })
  await button(bar, 'Start').click()
  await expect(page.getByRole('alert')).toContainText(/1 of 2 tasks could not be started\s*Stocktake.*draft/)
  await expect(page.getByRole('checkbox', { checked: true })).toHaveAccessibleName('Select Stocktake')
  await button(card(page, 'Daily report'), 'Stop').click()
  await expect(card(page, 'Daily report')).toContainText('Stopped')

  await button(bar, 'Delete').click()
  await button(page.getByRole('dialog'), 'Delete').click()
  await expect(card(page, 'Stocktake')).toBeHidden()
  await button(card(page, 'Daily report'), 'More').click()
  await page.getByRole('menuitem', { name: 'Copy' }).click()
  await expect(card(page, 'Daily report-副本')).toBeVisible()

  await box(page, 'Search tasks').fill('副本')
  await expect(card(page, 'Daily report')).toBeHidden()
  await page.getByRole('radiogroup', { name: 'State' }).getByText('Running').click()
  await expect(page).toHaveURL(/state=started/)
  await page.reload()
  await expect(box(page, 'Search tasks')).toHaveValue('副本')
  await button(page, 'Clear the search and filters').click()
  await expect(card(page, 'Daily report')).toBeVisible()
})

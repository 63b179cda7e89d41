import { test as base, expect } from './support'
import { button, region } from './support/controls'
import { startModel } from './support/model'

const test = base.extend({
  /** `await chat.turn(message, call)` has the model make that call, and gives the turn's first request. */
  chat: async ({ page, open, api }, use) => {
    const model = await startModel()
    const config = { provider: 'openai', url: model.url, model: 'scripted' }
    await api('POST', '/connections', { name: 'scripted', kind: 'model', config })
    await api('POST', '/agents', { name: 'clerk', skills: ['file.*'], model: { connection: 'scripted' } })
    async function turn(text, call) {
      const { id } = await api('POST', '/conversations', { agent: 'clerk', approval: 'none' })
      await api('POST', `/conversations/${id}/messages`, { text })
      await open(`/chat?conversation=${id}`)
      const first = await model.asked()
      if (call) first.call(call)
      ;(call ? await model.asked() : first).end(`Answer ${id}`)
      await expect(page.getByRole('article').filter({ hasText: id })).toHaveAttribute('aria-busy', 'false')
      return first.request.messages
    }
    await use({ turn })
    model.stop()
  },
})

const entries = (page) => page.getByRole('main').getByRole('article')
const dialog = (page) => page.getByRole('dialog')
const noteBox = (page) => dialog(page).getByRole('textbox', { name: 'Note', exact: true })

test('a repeated failure becomes a suggestion, and its note is in the next prompt', async ({
  page,
  open,
  api,
  chat,
}) => {
  await chat.turn('读一下第 1 周的周报', ['file_read', { path: 'week-1.md' }])
  await chat.turn('读一下第 2 周的周报', ['file_read', { path: 'week-2.md' }])
  await expect.poll(async () => (await api('GET', '/suggestions')).items).toHaveLength(1)

  await open('/experience?tab=incidents')
  await expect(entries(page)).toHaveText([/Skill failure.*file\.read.*clerk.*week-2\.md.*第 2 周.*第 1 周.*2 times/])
  await page.getByRole('link', { name: 'Suggestions (1)' }).click()
  await expect(entries(page)).toContainText('Calls have failed with the error “there is no file `week-2.md`”')
  expect((await chat.turn('ping'))[0].content).not.toContain('week-')

  await open('/experience')
  await button(page, 'Review and apply').click()
  await expect(noteBox(page)).toHaveValue(/there is no file `week-2\.md`/)
  await noteBox(page).fill('周报都在 reports/ 文件夹里。')
  await button(page, 'Apply').click()
  await expect(page.getByText('There are no suggestions')).toBeVisible()

  const [system] = await chat.turn('ping')
  expect(system).toEqual({
    role: 'system',
    content: expect.stringContaining('file_read: 周报都在 reports/ 文件夹里。'),
  })
  await button(page, 'What the model was sent').click()
  await expect(region(dialog(page), 'System')).toContainText('file_read: 周报都在 reports/ 文件夹里。')
})

test('a correction is recalled, dismissed and deleted', async ({ page, open, chat }) => {
  await chat.turn('How long is the conveyor belt?')
  await button(page, 'Remember this').click()
  await button(page, 'Save').click()
  await expect(dialog(page).getByRole('alert')).toContainText('empty')
  await dialog(page).getByRole('textbox').fill('Use <b>millimetres</b>')
  await button(page, 'Save').click()
  await expect(page.getByText('Remembered')).toBeVisible()
  const sent = async () => JSON.stringify(await chat.turn('And how wide is the conveyor belt?'))
  expect(await sent()).toContain('millimetres')

  await open('/experience')
  await expect(entries(page)).toHaveText([/Your correction.*clerk.*Use <b>millimetres<\/b>/])
  await button(entries(page), 'Dismiss').click()
  await button(dialog(page), 'Dismiss').click()
  await expect(page.getByText('There are no suggestions')).toBeVisible()

  await page.getByRole('link', { name: 'Incidents' }).click()
  await page.getByRole('textbox', { name: 'Search incidents' }).fill('inches')
  await expect(page.getByText('Nothing matches your search')).toBeVisible()
  await page.getByRole('textbox', { name: 'Search incidents' }).clear()
  await button(entries(page), 'Delete').click()
  await button(dialog(page), 'Delete').click()
  await expect(page.getByText('Nothing has gone wrong yet')).toBeVisible()
  expect(await sent()).not.toContain('millimetres')
})

test('a failed destructive call leads to a pattern in the guard', async ({ page, open, api, chat }) => {
  await chat.turn('tidy up', ['file_delete', { path: 'old' }])
  await expect.poll(async () => (await api('GET', '/suggestions')).items).toHaveLength(1)
  await open('/experience')
  await button(page, 'Review and apply').click()
  await expect(page.getByRole('textbox', { name: 'Pattern' })).toHaveValue('file.delete')
  await button(page, 'Apply').click()
  await expect(page.getByText('There are no suggestions')).toBeVisible()
  expect((await api('GET', '/harness/guard')).tiers).toMatchObject([{ action: 'ask', skills: ['file.delete'] }])
})

test('a note is written, edited, switched off and deleted', async ({ page, open, chat }) => {
  await open('/experience?tab=notes')
  await button(page, 'New note').click()
  await noteBox(page).fill('Ask first.')
  await button(page, 'Save').click()
  await expect(dialog(page).getByRole('alert')).toContainText('needs a skill or an agent')
  await dialog(page).getByRole('group', { name: 'Skill' }).locator('.n-select').click()
  await page.keyboard.type('file.write')
  await page.locator('.n-base-select-option:visible', { hasText: 'file.write' }).click()
  await button(page, 'Save').click()
  await button(entries(page), 'Edit').click()
  await noteBox(page).fill('Never overwrite.')
  await button(page, 'Save').click()
  await expect(entries(page)).toHaveText([/file\.write.*Never overwrite\./])
  expect((await chat.turn('ping'))[0].content).toContain('Never overwrite.')

  await open('/harness/experience')
  await page.getByRole('switch', { name: 'Put notes in prompts' }).click()
  await button(page, 'Save').click()
  await expect(button(page, 'Save')).toBeDisabled()
  expect((await chat.turn('ping'))[0].content).not.toContain('Never overwrite.')

  await open('/experience?tab=notes')
  await button(entries(page), 'Delete').click()
  await button(dialog(page), 'Delete').click()
  await expect(page.getByText('There are no notes yet')).toBeVisible()
})

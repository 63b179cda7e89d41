import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { apiAs, expect, PASSWORD, test } from './support'
import { button, pick, region } from './support/controls'

const box = (scope, name) => scope.getByRole('textbox', { name })

test('a file trigger is set up in the form, and its file can be picked', async ({ page, open, api }) => {
  await open('/tasks')
  await button(page, 'New task').click()
  await box(page, /^Name/).first().fill('Import')
  await button(page, 'When a file arrives').click()
  await box(page, 'Folder').fill('inbox')
  await box(page, 'Only names like').fill('*.csv')
  await button(page, 'Remember for next time').click()
  await box(page, /^Name/).last().fill('last_file')
  await button(page.getByRole('group', { name: 'Value to remember' }), 'Insert a value').click()
  await pick(page, 'Path inbox/example.csv')
  await button(page, 'Save and start').click()

  await expect(page.getByText('When a file arrives in inbox/*.csv').first()).toBeVisible()
  const [task] = (await api('GET', '/tasks')).items
  expect(task.triggers).toEqual([{ file: { folder: 'inbox', pattern: '*.csv' } }])
  expect(task.steps[0].with).toEqual({ name: 'last_file', value: '{{ input.file.path }}' })
  await open(`/tasks/${task.id}`)
  await expect(page.getByText('there is no file or folder `inbox`').first()).toBeVisible()
})

test('the monitor shows what a task remembers, and resets it', async ({ page, open, api }) => {
  const steps = [
    { id: 'keep', skill: 'state.set', with: { name: 'count', value: '{{ state.count + 1 }}', initial: 776 } },
  ]
  const { id } = await api('POST', '/tasks', { name: 'Counter', steps })
  await api('POST', `/tasks/${id}/runs?wait=60`, {})
  await open(`/tasks/${id}`)
  const memory = region(page, 'Remembered for the next run')
  await expect(memory).toContainText('777')
  await button(memory, 'Reset').click()
  await button(page.getByRole('dialog'), 'Reset').click()
  await expect(memory).toContainText('776')
})

test('an admin grants a member a folder', async ({ page, open, api, server, username }) => {
  const [folder, member] = [await mkdtemp(join(tmpdir(), 'granted-')), `${username}-member`]
  await writeFile(join(folder, 'a.txt'), 'shared')
  await api('POST', '/users', { username: member, password: PASSWORD })
  await open('/configuration/users')
  await button(page.getByRole('row', { name: member }), 'Granted folders').click()
  await box(page, 'Name').fill('share')
  await box(page, 'Folder on the server').fill(join(folder, 'absent'))
  await button(page, 'Grant').click()
  await expect(page.getByRole('alert')).toContainText('no folder')
  await box(page, 'Folder on the server').fill(folder)
  await button(page, 'Grant').click()
  await expect(button(page, 'Take back')).toBeVisible()

  const theirs = await apiAs(server, member)
  const steps = [{ id: 'read', skill: 'file.read', with: { connection: 'share', path: 'a.txt' } }]
  const { id } = await theirs('POST', '/tasks', { name: 'Read', steps })
  expect((await theirs('POST', `/tasks/${id}/runs?wait=60`, {})).output.content).toBe('shared')
  await rm(folder, { recursive: true })
})

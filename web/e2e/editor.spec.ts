import { expect, test } from './support'
import { button, centre, drag, node, piece, stepPanel } from './support/controls'

const set = (id, more = {}) => ({ id, name: id, skill: 'data.set', with: { value: id }, ...more })
const nameBox = (page) => stepPanel(page).getByRole('textbox', { name: 'Step name' })
const yaml = (page) => page.getByLabel('The task as YAML')

async function arrange({ api, open }, document) {
  const { id } = await api('POST', '/tasks', { name: 'Fault report', ...document })
  await open(`/tasks/${id}/arrange`)
  return `/tasks/${id}`
}

async function save(page) {
  await expect(page.getByText('Unsaved')).toBeVisible()
  await page.keyboard.press('Control+s')
  await expect(page.getByText('Unsaved')).toBeHidden()
}

const edge = (page, key) => page.locator(`[data-key="${key}"]`)
const handle = (page, id, end) => page.locator(`[data-nodeid="${id}"].${end}`)

test('steps are dragged, linked, removed and brought back', async ({ page, api, open }) => {
  const path = await arrange({ api, open }, { steps: ['A', 'B', 'C'].map((id) => set(id)) })
  const saved = async () =>
    (await api('GET', path)).steps.map(({ name, needs }) => (needs ? `${name}(${needs})` : name))

  await drag(page, piece(page, 'Wait'), edge(page, 'A>B'))
  await expect(node(page, 'Wait')).toContainText('Fill in “How long”')
  await nameBox(page).pressSequentially('Pause')
  await page.keyboard.press('Control+z')
  await expect(node(page, 'Wait')).toBeVisible()
  await button(page, 'Delete the step').click()

  await drag(page, node(page, 'A'), node(page, 'B'))
  await save(page)
  expect(await saved()).toEqual(['B', 'A', 'C'])

  await drag(page, handle(page, 'C', 'source'), handle(page, 'B', 'target'))
  await expect(page.getByText('These steps would wait for each other for ever.')).toBeVisible()
  await page.mouse.click(...(await centre(edge(page, 'A>C'))))
  await button(page, 'Remove this link').click()
  await drag(page, handle(page, 'B', 'source'), handle(page, 'C', 'target'))
  await save(page)
  expect(await saved()).toEqual(['B', 'A', 'C(B)'])

  await node(page, 'A').click()
  await page.keyboard.press('ArrowUp')
  await expect(node(page, 'B')).toBeFocused()
  await page.keyboard.press('Delete')
  await expect(node(page, 'B')).toBeHidden()
  await page.keyboard.press('Control+z')
  await expect(page.getByText('Unsaved')).toBeHidden()
  await page.keyboard.press('Control+Shift+z')
  await page.getByRole('link', { name: 'Back to the tasks' }).click()
  await expect(page.getByText('Leave without saving?')).toBeVisible()
})

test('only one arm of a branch runs, and then what follows both', async ({ page, api, open }) => {
  const inputs = { urgent: { type: 'boolean', label: 'Urgent', default: true } }
  const path = await arrange({ api, open }, { inputs, steps: ['Read', 'Call', 'Log', 'End'].map((id) => set(id)) })

  await drag(page, piece(page, 'If / otherwise'), node(page, 'Read'))
  await expect(node(page, 'If / otherwise')).toContainText('Choose the condition')
  await button(page, 'Add a condition').click()
  await page.getByRole('treeitem', { name: "The task's inputs" }).click()
  await page.getByRole('treeitem', { name: /^Urgent/ }).click()
  await drag(page, node(page, 'Call'), node(page, 'Yes'))
  await drag(page, node(page, 'Log'), node(page, 'Otherwise'))
  await node(page, 'Call').click()
  await button(page, 'Duplicate the step').click()
  await save(page)

  const { steps } = await api('GET', path)
  async function ran(urgent) {
    const { id } = await api('POST', `${path}/runs`, { input: { urgent } })
    await expect.poll(async () => (await api('GET', `/runs/${id}`)).status).toBe('succeeded')
    const done = (await api('GET', `/runs/${id}/steps`)).items.filter(({ status }) => status === 'succeeded')
    return done.map(({ id }) => steps.find((step) => step.id === id).name)
  }
  expect(await ran(true)).toEqual(['Read', 'If / otherwise', 'Call', 'Call (copy)', 'End'])
  expect(await ran(false)).toEqual(['Read', 'If / otherwise', 'Log', 'End'])
})

test('YAML edits the same task, and keeps what cannot be read', async ({ page, open }) => {
  await open('/tasks/new/arrange')
  await button(page, 'YAML').click()
  await yaml(page).fill('name: Readings\nname: twice')
  await button(page, 'Canvas').click()
  await expect(page.getByText('Line 2: This key is given twice.')).toBeVisible()
  await expect(yaml(page)).toHaveValue('name: Readings\nname: twice')

  await yaml(page).fill('name: Readings\nsteps: 3')
  await button(page, 'Canvas').click()
  await button(page, 'Show it in YAML').click()

  const step = '{ id: a, skill: data.set, with: { value: [no, 007, 110101199003074477] } }'
  await yaml(page).fill(`name: Readings\ntriggers: [{ webhook: true }]\nsteps: [${step}]`)
  await page.keyboard.press('Control+s')
  await expect(page).not.toHaveURL(/new/)
  await expect(page.getByRole('textbox', { name: 'Secret' })).toHaveValue(/^lsw/)
  await page.reload()
  await button(page, 'YAML').click()
  await expect(yaml(page)).toHaveValue(/- "no"\s+- "007"\s+- 110101199003074477\n/)
})

test('two people saving get a conflict, and a version can be rolled back', async ({ page, api, open }) => {
  const path = await arrange({ api, open }, { steps: [set('Read')] })
  await node(page, 'Read').click()
  await nameBox(page).fill('Mine')
  await api('PUT', path, { name: 'Theirs', steps: [set('Read')] })
  await button(page, 'Save').click()
  await expect(page.getByRole('region', { name: 'What they changed' })).toContainText('name: Theirs')
  await expect(page.getByRole('region', { name: 'What I changed' })).toContainText('name: Mine')
  await button(page, 'Keep mine on top of theirs').click()
  await expect.poll(() => api('GET', path)).toMatchObject({ version: 3, name: 'Theirs', steps: [{ name: 'Mine' }] })

  await button(page, 'Versions').click()
  await page.getByRole('button', { name: /^Version 1/ }).click()
  await expect(page.getByRole('deletion')).toHaveText([/name: Fault report/, /name: Read/])
  await button(page, 'Roll back to version 1').click()
  await button(page, 'Roll back').click()
  await node(page, 'Read').click()
  await expect(page.getByRole('dialog')).toHaveCount(0)

  await nameBox(page).fill('Again')
  await api('PUT', path, { name: 'Theirs', steps: [set('Other')] })
  await button(page, 'Save').click()
  await button(page, 'Save mine as a copy').click()
  await expect(button(page, 'Fault report (my copy)')).toBeVisible()
  await expect(node(page, 'Again')).toBeVisible()
  expect(await api('GET', path)).toMatchObject({ version: 5, steps: [{ name: 'Other' }] })
})

test('a running task is saved as a draft only after a warning', async ({ page, api, open }) => {
  const { id } = await api('POST', '/tasks', { name: 'Patrol', triggers: [{ webhook: true }], steps: [set('Read')] })
  await api('POST', `/tasks/${id}/start`)
  await open(`/tasks/${id}/arrange`)
  await drag(page, piece(page, 'For each'), node(page, 'Read'))
  await button(page, 'Close the panel').click()
  await button(page, '1 problem').click()
  await page.getByRole('list', { name: 'Problems' }).getByRole('button').click()
  await expect(stepPanel(page)).toContainText('Pick the list to go through')
  await button(page, 'Save as draft').click()
  await button(page, 'Stop and save').click()
  await expect.poll(() => api('GET', `/tasks/${id}`)).toMatchObject({ state: 'draft' })
})

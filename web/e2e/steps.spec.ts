import { expect, test } from './support'
import { button, pick, piece, stepPanel } from './support/controls'

const CSV = 'asset,设备 名称,state,hours\n0012,1号发电机,ok,1204\n0013,2号发电机,fault,2310\n0027,冷却泵,fault,860\n'
const read = { id: 'read-all', name: 'Equipment', skill: 'table.read', with: { path: 'equipment.csv' } }
const keep = (value, more = {}) => ({ id: 'keep', name: 'Keep', skill: 'data.set', with: { value }, ...more })

const field = (page, name) => stepPanel(page).getByRole('group', { name, exact: true })
const result = (page) => stepPanel(page).getByRole('region', { name: 'Test' })
const select = (page, name) => page.locator('.vue-flow__node').getByText(name, { exact: true }).click()

/** Opens the form of the last step. What it gives back saves the task, and gives that step as it was saved. */
async function edit({ page, api, open }, document, prepare?) {
  await api('PUT', '/files/content?path=equipment.csv', CSV)
  const { id } = await api('POST', '/tasks', { name: 'Report', ...document })
  await prepare?.(id)
  await open(`/tasks/${id}/arrange`)
  await select(page, document.steps.at(-1).name)
  return async () => {
    const saved = page.waitForResponse((answer) => answer.request().method() === 'PUT' && answer.ok())
    await button(page, 'Save').click()
    await saved
    return { id, step: (await api('GET', `/tasks/${id}`)).steps.at(-1) }
  }
}

test('values are picked from a tested step, and typed braces stay text', async ({ page, api, open }) => {
  const save = await edit({ page, api, open }, { steps: [read, keep('{{ 2 * 3 }}')] })
  const box = field(page, 'Value').getByRole('textbox')
  await box.press('End')
  await box.pressSequentially(' {{ x }} {')
  await button(field(page, 'Value'), 'Insert a value').click()
  await pick(page, 'Test it to see its values', /^Rows/, 'First item', '设备 名称 1号发电机')
  await page.keyboard.press('Tab')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('combobox', { name: 'Search names and values' })).toBeFocused()
  await page.keyboard.type('number of')
  await page.keyboard.press('Enter')
  await expect(box).toHaveText('2 * 3 {{ x }} {Equipment › Rows › first › 设备 名称Equipment › Number of rows')

  const { id } = await save()
  expect((await api('POST', `/tasks/${id}/runs?wait=60`, {})).output).toBe('6 {{ x }} {1号发电机3')
})

test('chips behave as characters under the keyboard, an input method and pasting', async ({ page, api, open }) => {
  const [date, name] = ['{{ slot.date }}', '{{ task.name }}']
  const save = await edit({ page, api, open }, { steps: [keep(date + name + date)] })
  const box = field(page, 'Value').getByRole('textbox')
  const browser = await page.context().newCDPSession(page)
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key)
  }
  const compose = async (spelling, text) => {
    await browser.send('Input.imeSetComposition', { text: spelling, selectionStart: 2, selectionEnd: 2 })
    await browser.send('Input.insertText', { text })
  }

  await box.press('Home')
  await compose('qian', '前')
  await press('ArrowRight')
  await compose('zhong', '中')
  await press('End', 'Backspace', 'Control+z', 'Control+y')
  await compose('hou', '后')
  await press('Enter', 'x', 'Backspace')
  await page.keyboard.insertText('1\n')
  await box.evaluate((element) => {
    const clipboardData = new DataTransfer()
    clipboardData.setData('text/html', '<h1>markup</h1>')
    clipboardData.setData('text/plain', '<b>a</b>\r\nb')
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, cancelable: true }))
  })
  await press('Control+Home', 'ArrowRight', 'Shift+ArrowRight', 'Control+x', 'Control+End', 'Enter', 'Control+v', '!')
  expect((await save()).step.with.value).toBe(`前中${name}后\n1\n<b>a</b>\nb\n${date}!`)

  await button(page, 'Undo').click()
  await expect(box).toHaveText("Today's dateTask nameToday's date")
})

test('a loop and its condition are built from the last run, and read back', async ({ page, api, open }) => {
  const run = (id) => api('POST', `/tasks/${id}/runs?wait=60`, {})
  const save = await edit({ page, api, open }, { steps: [read, keep('#')] }, run)
  await button(stepPanel(page), 'Pick a list').click()
  await pick(page, /^Rows 3 items/)
  await button(field(page, 'Value'), 'Insert a value').click()
  await pick(page, 'asset 0012')
  for (const [at, [sample, value]] of [
    ['state ok', 'fault'],
    ['hours 1204', '１０００'],
  ].entries()) {
    await button(stepPanel(page), 'Add a condition').click()
    await pick(page, sample)
    await stepPanel(page).getByRole('textbox', { name: 'Compare with' }).nth(at).fill(value)
  }
  await button(stepPanel(page), 'Test this step').click()
  await button(stepPanel(page), 'Test it without the condition').click()
  await expect(result(page)).toContainText('#0012')

  const { id, step } = await save()
  expect(step.when).toBe('item.state == "fault" and item.hours is above(1000)')
  expect((await run(id)).output).toEqual([null, '#0013', null])
  await page.reload()
  await select(page, 'Keep')
  await expect(field(page, 'Only if')).toContainText(/Current item › state.*Current item › hours.*is greater than/)
})

test('a test asks for inputs and before writing, and reads what it lacks by itself', async ({ page, api, open }) => {
  const content = '{{ input.unit }}: {{ steps["read-all"].output.count }}'
  const write = { id: 'write', name: 'Write', skill: 'file.write', with: { path: 'out.txt', content } }
  const back = { id: 'back', name: 'Read back', skill: 'file.read', with: { path: '{{ steps.write.output.path }}' } }
  await edit({ page, api, open }, { inputs: { unit: { label: 'Unit' } }, steps: [read, write, back] })
  await button(stepPanel(page), 'Test this step').click()
  await button(stepPanel(page), 'Test “Write” first').click()
  await button(page, 'Run it').click()
  const dialog = page.getByRole('dialog', { name: 'Inputs for the test' })
  await dialog.getByRole('textbox', { name: 'Unit' }).fill('A')
  await button(dialog, 'Test').click()
  await expect(button(stepPanel(page), 'Test “Write” first')).toBeHidden()
  await expect(result(page).locator('.n-button--loading')).toBeHidden()
  await button(stepPanel(page), 'Test this step').click()
  await expect(result(page)).toContainText('A: 3')
})

test('half-typed JSON is kept, and is never saved as the older value', async ({ page, api, open }) => {
  const save = await edit({ page, api, open }, { steps: [read, keep([1])] })
  const box = field(page, 'Value').getByRole('textbox')
  await box.fill('[123456789012345678, 2')
  await select(page, 'Equipment')
  await select(page, 'Keep')
  await expect(field(page, 'Value').getByRole('alert')).toContainText('not valid JSON')
  await button(stepPanel(page), 'Test this step').click()
  await expect(result(page)).toContainText(/It cannot be tested yet\s*Value: This is not valid JSON yet/)
  await box.press('End')
  await box.press(']')
  await button(stepPanel(page), 'Test this step').click()
  await expect(result(page)).toContainText('123456789012345678')
  expect((await save()).step.with.value).toHaveLength(2)
})

test('a test that waits can be cancelled', async ({ page, api, open }) => {
  await edit(
    { page, api, open },
    { steps: [{ id: 'nap', name: 'Nap', skill: 'flow.sleep', with: { duration: '1h' } }] },
  )
  await button(stepPanel(page), 'Test this step').click()
  await button(result(page), 'Cancel').click()
  await expect(result(page)).toContainText('Cancelled')
})

test('a test shows the warnings of its step', async ({ page, api, open }) => {
  await api('PUT', '/files/content?path=costs.csv', 'unit,cost\nA,1\nB,2\nC,4\n合计,7\n')
  await edit({ page, api, open }, { steps: [{ ...read, with: { path: 'costs.csv' } }] })
  await button(stepPanel(page), 'Test this step').click()
  await expect(result(page).getByRole('alert')).toContainText('Totals were left out')
})

test('a change far upstream reaches the next test, and a write is not repeated unasked', async ({
  page,
  api,
  open,
}) => {
  const middle = keep('{{ steps.keep.output }}!', { id: 'the-middle', name: 'Middle' })
  const content = '{{ steps["the-middle"].output }}'
  const write = { id: 'write', name: 'Write', skill: 'file.write', with: { path: 'out.txt', content } }
  const back = { id: 'back', name: 'Read back', skill: 'file.read', with: { path: '{{ steps.write.output.path }}' } }
  const run = (id) => api('POST', `/tasks/${id}/runs?wait=60`, {})
  await edit({ page, api, open }, { steps: [keep('old'), middle, write, back] }, run)
  await expect(result(page)).toContainText('old!')
  await expect(result(page)).not.toContainText('has changed')
  await select(page, 'Keep')
  await field(page, 'Value').getByRole('textbox').fill('new')
  await select(page, 'Read back')
  await expect(result(page)).toContainText('The step or what it reads has changed')
  await button(stepPanel(page), 'Test this step').click()
  await expect(result(page)).toContainText('“Write”, whose result is out of date')
  await button(stepPanel(page), 'Test “Write” first').click()
  await button(page, 'Run it').click()
  await expect(button(stepPanel(page), 'Test “Write” first')).toBeHidden()
  await expect(result(page).locator('.n-button--loading')).toBeHidden()
  await button(stepPanel(page), 'Test this step').click()
  await expect(result(page)).toContainText('new!')

  await select(page, 'Write')
  await expect(result(page).getByRole('rowheader').first()).toHaveText(/^[A-Z]/)
})

test('a new table step takes the nearest table, tells why it has no columns, and keeps a typed one', async ({
  page,
  api,
  open,
}) => {
  const save = await edit({ page, api, open }, { steps: [{ ...read, with: { path: 'absent.csv' } }] })
  await piece(page, 'Sort rows').click()
  const column = stepPanel(page)
    .getByRole('group', { name: /^Column/ })
    .locator('input')
  await column.click()
  await button(page, 'Test “Equipment” to see its columns').click()
  await expect(page.getByText('There is no file “absent.csv”')).toBeVisible()
  await column.fill('hours')
  await stepPanel(page).getByRole('textbox', { name: 'Step name' }).click()
  const { step } = await save()
  expect(step.with).toEqual({ rows: '{{ steps["read-all"].output.rows }}', by: [{ column: 'hours' }] })
})

test('a file trigger is tested with the newest watched file, or a chosen one', async ({ page, api, open }) => {
  await api('PUT', '/files/content?path=inbox/a.csv', 'month\nJanuary\n')
  const [first] = (await api('GET', '/files?folder=inbox')).items
  const writeNewer = async () => {
    await api('PUT', '/files/content?path=inbox/b.CSV', 'month\nFebruary\n')
    return Date.parse((await api('GET', '/files?folder=inbox')).items[1].modified_at)
  }
  await expect.poll(writeNewer).toBeGreaterThan(Date.parse(first.modified_at))
  await api('PUT', '/files/content?path=inbox/c.txt', 'not watched')
  const triggers = [{ file: { folder: 'inbox', pattern: '*.xlsx; *.csv' } }]
  const steps = [{ ...read, with: { path: '{{ input.file.path }}' } }, keep('{{ steps["read-all"].output.rows }}')]
  await edit({ page, api, open }, { triggers, steps })
  await button(stepPanel(page), 'Test this step').click()
  await expect(result(page)).toContainText('February')

  await button(stepPanel(page), 'Test with other inputs').click()
  const dialog = page.getByRole('dialog', { name: 'Inputs for the test' })
  await dialog.getByRole('group', { name: 'The new file' }).locator('input').click()
  await page.getByText('inbox/a.csv', { exact: true }).click()
  await button(dialog, 'Test').click()
  await expect(result(page)).toContainText('January')
})

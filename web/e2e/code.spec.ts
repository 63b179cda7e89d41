import { expect, test } from './support'
import { button, region } from './support/controls'

const textbox = (page, name) => page.getByRole('textbox', { name, exact: true })

async function addPair(page, group, name, value) {
  const pairs = page.getByRole('group', { name: group })
  await button(pairs, 'Add').click()
  await textbox(pairs, 'Name').fill(name)
  await textbox(pairs, 'Value').fill(value)
}

test.describe('a member', () => {
  test.use({ role: 'member' })

  test('writes JavaScript, and is told the line of a mistake', async ({ page, open }) => {
    await open('/tasks/new')
    await button(page, 'Run JavaScript').click()
    await addPair(page, 'Input', 'unit', 'pump')
    await textbox(page, 'Code').fill('const name = input.unit\nreturn { name: nmae.toUpperCase() }')
    await button(page, 'Test this step').click()
    await expect(page.getByText(/line 2: ReferenceError/).first()).toBeVisible()
    await textbox(page, 'Code').fill('const name = input.unit\nreturn { name: name.toUpperCase() }')
    await button(page, /Test/).last().click()
    await expect(page.getByText('PUMP', { exact: true })).toBeVisible()
  })

  test('types the path of a script as the skill, and sees what its run used', async ({ page, open, api }) => {
    await api('PUT', '/files/content?path=tools/echo.sh', 'echo "$1"')
    await open('/tasks/new')
    await textbox(page, 'Name').first().fill('Echo')
    await page.getByPlaceholder('Search skills').fill('tools/echo.sh')
    await button(page, 'tools/echo.sh').click()
    await addPair(page, 'Parameters', 'unit', 'pump')
    await button(page, 'Save').click()
    await button(page, 'Run now').click()
    await button(page, 'Run').click()
    await region(page, 'Steps').getByText('tools/echo.sh').click()
    await expect(region(page, 'Output')).toContainText('"unit": "pump"')
    await expect(page.getByText(/^CPU time \d/)).toBeVisible()
    await expect(page.getByText(/^Peak memory \d/)).toBeVisible()
  })
})

test('an admin sees the sandbox, and gives members the network', async ({ page, open, api }) => {
  await open('/configuration/settings')
  await expect(page.getByRole('group', { name: 'Sandbox for code' })).toContainText(/On: .* and seccomp/)
  await page.getByRole('checkbox', { name: /use the network/ }).click()
  await button(page, 'Save').click()
  await expect.poll(async () => (await api('GET', '/settings')).process_network).toBe(true)
  await api('PATCH', '/settings', { process_network: false })
})

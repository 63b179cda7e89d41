// A new user's first hour, on a new server, with nothing but the pages.

import { expect, PASSWORD, test } from './support'
import { button, csv, downloaded, drag, node, pick, piece, region, stepPanel, upload } from './support/controls'
import { startServers } from './support/servers'

let servers
test.beforeEach(async () => (servers = await startServers()))
test.afterEach(() => servers.stop())

test('set up, upload, build by mouse, schedule in words, see it fire and fail, mend and resume', async ({ page }) => {
  test.slow()
  const go = (name) => page.getByRole('navigation').first().getByRole('link', { name, exact: true }).click()
  const field = (name) => stepPanel(page).getByRole('group', { name, exact: true })
  const uploadEquipment = async (rows) => {
    await go('Configuration')
    await go('Files')
    await upload(page, csv('设备.csv', `asset,name\n${rows}`))
    await expect(region(page, 'Uploads').getByRole('status')).toHaveText('Uploaded')
  }

  await test.step('set up', async () => {
    await expect.poll(servers.log).toContain('#/setup?token=')
    await page.goto(servers.url + servers.log().match(/#\/setup\S+/)[0])
    await page.getByRole('textbox', { name: 'Password' }).fill(PASSWORD)
    await page.getByRole('textbox', { name: 'Type it again' }).fill(PASSWORD)
    await button(page, 'Create and log in').click()
    await expect(page.getByRole('link', { name: /^All tasks 0/ })).toBeVisible()
  })

  await test.step('upload a CSV', () => uploadEquipment('0012,发电机\n0027,冷却泵\n'))

  await test.step('build three steps', async () => {
    await go('Workbench')
    await page.getByRole('link', { name: 'Arrange steps' }).click()
    await drag(page, piece(page, 'Read a table'), node(page, 'Start'))
    await field('File').locator('.n-base-selection').click()
    await page.locator('.n-base-select-option', { hasText: '设备.csv' }).click()
    await button(stepPanel(page), 'Test this step').click()
    await expect(stepPanel(page).getByRole('cell', { name: '冷却泵' })).toBeVisible()

    await drag(page, piece(page, 'Set a value'), node(page, 'Read a table'))
    await button(field('Value'), 'Insert a value').click()
    await pick(page, 'Number of rows 2')

    await drag(page, piece(page, 'Write a file'), node(page, 'Set a value'))
    await field('Save as').getByRole('textbox').fill('report.txt')
    await field('Content').getByRole('textbox').pressSequentially('Machines: ')
    await button(field('Content'), 'Insert a value').click()
    await pick(page, 'Test it to see its values', 'The whole result 2')
    await expect(stepPanel(page)).not.toContainText('{{')
  })

  await test.step('schedule it in words', async () => {
    await node(page, 'Start').click()
    await page.getByRole('textbox', { name: /^Name/ }).fill('设备日报')
    await button(page, 'On a schedule').click()
    await page.getByRole('textbox', { name: 'Schedule' }).fill('每5秒')
    await expect(page.getByRole('complementary', { name: 'Task settings' })).toContainText(/every 5 seconds/i)
    await button(page, 'Save').click()
    await expect(page).not.toHaveURL(/new/)
    await page.getByRole('link', { name: 'Monitor' }).click()
    await button(page, 'Start').click()
  })

  await test.step('watch it fire', async () => {
    await expect(region(page, 'This run')).toContainText('3 of 3 steps done')
    await expect(region(page, 'This run')).toContainText(/schedule/i)
  })

  await test.step('see a failure and its alert', async () => {
    await go('Configuration')
    await go('Files')
    await button(page.getByRole('row', { name: /设备\.csv/ }), 'Delete').click()
    await button(page.getByRole('dialog'), 'Delete').click()
    await expect(page.getByText('设备日报 · Failed')).toBeVisible()
    await go('Tasks')
    await button(page, 'Stop').click()
    await expect(button(page, 'Start')).toBeVisible()
    await go('Alerts and approvals')
    await expect(page.getByRole('article', { name: '设备日报' })).toContainText('设备.csv')
  })

  await test.step('mend it and resume', async () => {
    await button(page, 'View').click()
    await expect(region(page, 'This run')).toContainText('Failed at “Read a table”')
    const run = page.url()
    await uploadEquipment('0012,发电机\n0027,冷却泵\n0031,空压机\n')
    await page.goto(run)
    await button(page, 'Resume').click()
    await expect(region(page, 'This run')).toContainText('3 of 3 steps done')
    await region(page, 'Steps').getByText('Write a file').click()
    expect(await downloaded(page, page.getByRole('link', { name: 'Download report.txt' }))).toBe('Machines: 3')
    await expect(page.getByText('设备日报 · Recovered')).toBeVisible()
    await go('Workbench')
    await expect(page.getByRole('link', { name: /^Open alerts 0/ })).toBeVisible()
  })
})

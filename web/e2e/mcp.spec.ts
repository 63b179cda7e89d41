import { expect, test } from './support'
import { button } from './support/controls'

const folder = process.env.LINGSHU_TEST_MCP_EVERYTHING

test('a pasted server is mended, tested, and its tools are listed and marked', async ({ page, open, api }) => {
  expect(folder, '.ci/install exports it').toBeDefined()
  const [dialog, card] = [page.getByRole('dialog').last(), page.getByRole('article', { name: 'everything' })]
  const everything = { command: 'node', args: [`${folder}/node_modules/.bin/mcp-server-everything`] }

  await open('/mcp')
  await button(page, 'Paste JSON').click()
  await dialog.getByRole('textbox').fill('npx -y something')
  await button(dialog, 'Add').click()
  await expect(dialog).toContainText('not a list of MCP servers')
  await dialog.getByRole('textbox').fill(JSON.stringify({ mcpServers: { everything } }))
  await button(dialog, 'Add').click()
  await expect(card).toContainText(/Not reached.*name its program folder/s, { timeout: 60_000 })

  await button(card, 'Edit').click()
  await dialog.getByRole('textbox', { name: 'Program folder' }).fill(folder)
  await button(dialog, 'Save').click()
  await expect(card.getByRole('status')).toContainText('Reached', { timeout: 60_000 })
  const tested = page.waitForResponse(/\/test$/)
  await button(card, 'Test').click()
  expect((await (await tested).json()).ok).toBe(true)

  await card.getByRole('button', { name: /^\d+ tools$/ }).click()
  const echo = card.getByRole('listitem').filter({ hasText: 'mcp.everything.echo' }).getByRole('checkbox')
  await expect(echo).not.toBeChecked()
  await echo.click()
  await expect(echo).toBeChecked()
  expect((await api('GET', '/skills')).items.find(({ name }) => name === 'mcp.everything.echo').effect).toBe('read')

  await button(card, 'Delete').click()
  await button(dialog, 'Delete').click()
  await expect(page.getByText('No MCP servers yet')).toBeVisible()
})

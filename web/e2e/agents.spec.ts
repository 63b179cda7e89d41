import { expect, test } from './support'
import { button, piece, region } from './support/controls'
import { startModel } from './support/model'

let model
test.beforeEach(async ({ api }) => {
  model = await startModel()
  const config = { provider: 'openai', url: model.url, model: 'scripted' }
  for (const name of ['local', 'spare']) await api('POST', '/connections', { name, kind: 'model', config })
})
test.afterEach(() => model.stop())

const field = (page, name) => page.getByLabel(name, { exact: true }).and(page.locator('input, textarea'))
const card = (page, name) => page.getByRole('article', { name, exact: true })
const tick = (page, name) => page.getByRole('checkbox', { name, exact: true })

async function choose(page, name, option) {
  await page
    .getByRole('group', { name: new RegExp(`^${name}\\W*$`) })
    .locator('.n-base-selection')
    .click()
  await page.locator('.n-base-select-option:visible').getByText(option, { exact: true }).click()
  await page.getByRole('heading', { level: 1 }).click()
  await expect(page.locator('.n-base-select-option:visible')).toHaveCount(0)
}

test('an agent is made, changed, duplicated and deleted', async ({ page, open, api }) => {
  const saved = async (name) => (await api('GET', '/agents')).items.find((agent) => agent.name === name)
  const skill = '---\nname: house-style\ndescription: How we write.\n---\nBe brief.'
  await api('POST', '/packs', { files: { 'SKILL.md': skill } })

  await open('/agents')
  await expect(button(card(page, 'Lingshu'), 'Edit')).toBeVisible()
  await expect(button(card(page, 'Lingshu'), 'Delete')).toBeHidden()
  await button(page, 'New agent').click()
  await page.getByPlaceholder('Equipment analyst').fill('Lingshu')
  await field(page, 'Standing instructions').fill('You watch <b>设备</b>.')
  await field(page, 'Search skills').fill('sql.query')
  await tick(page, 'Query a database').click()
  await choose(page, 'Model connection', 'local')
  await choose(page, 'Fall-backs', 'spare')
  await choose(page, 'Thinking', 'Off')
  await choose(page, 'Approval', 'Always ask')
  await choose(page, 'Pinned skill packs', 'house-style')
  await page.getByRole('group', { name: 'Connections', exact: true }).getByText('Only these').click()
  await choose(page, 'Connections', 'spare')
  await field(page, 'Longest reply, in tokens').fill('500')
  await field(page, 'Most rounds for one message').fill('8')
  await field(page, 'Tokens in a day').fill('90000')
  await field(page, 'Temperature').fill('7')
  await button(page, 'Save').click()
  await expect(page.getByRole('group', { name: 'Temperature' }).getByRole('alert')).toContainText('2')
  await field(page, 'Temperature').fill('0')
  await button(page, 'Save').click()
  await expect(page.getByRole('group', { name: /^Name/ }).getByRole('alert')).toContainText('already an agent')
  await page.getByPlaceholder('Equipment analyst').fill('Analyst')
  await button(page, 'Save').click()
  await expect(card(page, 'Analyst')).toContainText('You watch <b>设备</b>.')
  const settings = {
    skills: ['sql.query'],
    connections: ['spare'],
    packs: null,
    pinned: ['house-style'],
    model: { connection: 'local', fallbacks: ['spare'], thinking: false, temperature: 0, max_tokens: 500 },
    approval: 'all',
    rounds: 8,
    budget: { daily_tokens: 90_000, run_calls: null },
  }
  expect(await saved('Analyst')).toMatchObject(settings)

  await button(card(page, 'Analyst'), 'Duplicate').click()
  await button(page, 'Save').click()
  await expect(card(page, 'Analyst (copy)')).toBeVisible()
  expect(await saved('Analyst (copy)')).toMatchObject(settings)
  await button(card(page, 'Analyst (copy)'), 'Delete').click()
  await button(page.getByRole('dialog'), 'Delete').click()
  await expect(card(page, 'Analyst (copy)')).toBeHidden()

  const { id } = await api('POST', '/agents', { name: 'Clerk', skills: ['llm.*', 'later.*'] })
  await open(`/agents/${id}`)
  await tick(page, 'Only the permitted').click()
  await expect(page.getByRole('checkbox', { checked: true })).toHaveCount(6)
  await page.getByTitle('llm.classify').click()
  await button(page, 'Cancel').click()
  await button(page.getByRole('dialog'), 'Cancel').click()
  await button(page.getByRole('main'), 'Save').click()
  await expect(card(page, 'Clerk')).toContainText('3 skills')
  expect((await saved('Clerk')).skills.sort()).toEqual(['later.*', 'llm.extract', 'llm.generate', 'llm.summarise'])

  await open('/tools')
  await field(page, 'Search tools').fill('sql.query')
  const tool = region(page, 'Query a database')
  await tool.getByRole('button').click()
  await expect(tool.getByRole('link')).toHaveText(['Lingshu', 'Analyst'])
  await expect(tool).toContainText('Only reads')
  await expect(tool.getByRole('term').filter({ hasText: 'required' })).toContainText(['connection', 'sql'])
})

test('an MCP server and an imported API are permitted whole, or skill by skill', async ({ page, open, api }) => {
  const cwd = process.env.LINGSHU_TEST_MCP_EVERYTHING
  expect(cwd, '.ci/install exports it').toBeDefined()
  const everything = { command: 'node', args: [`${cwd}/node_modules/.bin/mcp-server-everything`], cwd }
  await api('POST', '/mcp-servers', { json: { mcpServers: { everything } } })
  await api('POST', '/connections', { name: 'erp', kind: 'http', config: { base_url: model.url } })
  const paths = { '/orders': { get: { operationId: 'list', summary: '查询订单' }, delete: { summary: '删除订单' } } }
  await api('POST', '/apis', { connection: 'erp', document: { openapi: '3.0.3', info: { title: '订单系统' }, paths } })
  const { id } = await api('POST', '/agents', { name: 'Clerk', connections: ['erp'] })

  await open(`/agents/${id}`)
  await choose(page, 'MCP servers', 'everything')
  await expect(tick(page, 'All of everything · MCP')).toBeChecked()
  await tick(page, 'All of 订单系统 · imported API').click()
  await expect(page.getByText('api.erp.*')).toBeVisible()
  await page.getByRole('button', { name: /^订单系统/ }).click()
  await tick(page, '删除订单').click()
  await button(page, 'Save').click()
  await expect(page.getByText('Saved', { exact: true })).toBeVisible()
  const permitted = { skills: ['mcp.everything.*', 'api.erp.list'], connections: ['erp', 'everything'] }
  expect(await api('GET', `/agents/${id}`)).toMatchObject(permitted)

  await open('/tools?q=everything.echo')
  await page
    .getByRole('group', { name: 'everything · MCP' })
    .getByRole('button', { name: /1 agent$/ })
    .click()
  await expect(page.getByRole('main').getByRole('link')).toHaveText(['Clerk'])
  await expect(page.getByRole('term')).toContainText(['message'])
})

test('a task that names an agent is offered its skills, and warned of others', async ({ page, open, api }) => {
  const agent = await api('POST', '/agents', { name: 'Clerk', skills: ['file.list'] })
  await open('/tasks/new')
  await page.getByPlaceholder('Daily fault report').fill('Listing')
  await expect(button(page, 'Write a file')).toBeVisible()
  await choose(page, 'Governed by an agent', 'Clerk')
  await expect(button(page, 'Write a file')).toBeHidden()
  await button(page, 'List files').click()
  await button(page, 'Save').click()
  await expect(page).not.toHaveURL(/new/)

  await api('PUT', `/agents/${agent.id}`, { name: 'Archivist', skills: ['file.write'] })
  await open('/tasks')
  await page.reload()
  const task = page.getByRole('listitem', { name: 'Listing' })
  await expect(task.getByRole('link', { name: 'Archivist' })).toBeVisible()
  await task.getByRole('link', { name: 'Edit' }).click()
  await expect(page.getByRole('main')).toContainText('The agent “Archivist” may not use “file.list”')
  await button(page, 'Add more steps').click()
  await expect(piece(page, 'Write a file')).toBeVisible()
  await expect(piece(page, 'List files')).toBeHidden()
})

test('a task asks an agent, whose call is approved and whose turn can be read', async ({ page, open, api }) => {
  await api('POST', '/agents', { name: 'Clerk', skills: ['file.write'], model: { connection: 'local' } })
  await open('/tasks/new')
  await page.getByPlaceholder('Daily fault report').fill('Weekly')
  await button(page, 'Ask an agent').click()
  await choose(page, 'Agent', 'Clerk')
  await page.getByRole('textbox', { name: 'What to do' }).fill('Write the report')
  await button(page, 'Save').click()
  await expect(page).not.toHaveURL(/new/)

  const [task] = (await api('GET', '/tasks')).items
  const run = await api('POST', `/tasks/${task.id}/runs`)
  await open(`/runs/${run.id}`)
  ;(await model.asked()).call(['file_write', { path: 'week.md', content: '# 周报\n\n<b>3</b> faults' }])
  const approval = region(page, 'Approval for Clerk')
  await expect(approval).toContainText('The agent “Clerk” asks to use “Write a file”')
  await expect(page.getByText('It asks to use “Write a file”.')).toBeVisible()
  await open('/alerts')
  await expect(approval.getByRole('definition')).toHaveText(['week.md', '# 周报\n\n<b>3</b> faults'])
  await expect(approval).toContainText('in the task “Weekly”')
  await approval.getByRole('link', { name: 'Clerk' }).click()
  await expect(region(page, 'This run')).toContainText('Waiting for approval')
  await button(page, 'Approve').click()
  ;(await model.asked()).end('It is written.')
  await expect(region(page, 'This run')).toContainText('Finished without errors')
  await expect(region(page, 'What was said and done')).toContainText('It is written.')
  await expect(region(page, 'Log')).toContainText('pproved by')
  await page.getByRole('link', { name: 'Open the parent run' }).click()
  await expect(region(page, 'Result')).toContainText('It is written.')

  await open('/')
  await expect(region(page, 'Calls per skill')).toContainText('Ask the model')
})

test('a chat’s turn is cancelled and resumed on its run’s page', async ({ page, open, api }) => {
  await api('POST', '/agents', { name: 'Clerk', model: { connection: 'local' } })
  await open('/agents')
  await button(card(page, 'Clerk'), 'Chat with it').click()
  await page.getByRole('textbox', { name: 'Message' }).fill('Hello there')
  await page.keyboard.press('Enter')
  await model.asked()
  const [{ id, name }] = (await api('GET', '/runs')).items
  expect(name).toBe('Clerk')

  await open(`/runs/${id}`)
  await button(page, 'Cancel the run').click()
  await button(page, 'Stop it now').click()
  await expect(region(page, 'This run')).toContainText('Cancelled before it finished')
  await button(page, 'Go on').click()
  ;(await model.asked()).end('Good morning.')
  await expect(region(page, 'This run')).toContainText('Finished without errors')
  await page.getByRole('link', { name: 'Open the conversation' }).click()
  await expect(page).toHaveURL(/chat/)
  await expect(page.getByRole('main')).toContainText('Good morning.')
})

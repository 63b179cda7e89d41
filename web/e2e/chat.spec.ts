import { test as base, expect } from './support'
import { button, csv, region } from './support/controls'
import { startModel } from './support/model'

const test = base.extend({
  /** It is the default agent's. */
  model: async ({ api }, use) => {
    const model = await startModel()
    const config = { provider: 'openai', url: model.url, model: 'scripted' }
    await api('POST', '/connections', { name: 'scripted', kind: 'model', config })
    const [agent] = (await api('GET', '/agents')).items
    await api('PUT', `/agents/${agent.id}`, { ...agent, model: { connection: 'scripted' } })
    // A summary would take a reply that is meant for a turn.
    await api('PUT', '/harness/context', { compact: false })
    await use(model)
    model.stop()
  },
})

const box = (page) => page.getByRole('textbox', { name: 'Message', exact: true })
const turn = (page) => page.getByRole('article').last()
const list = (page) => page.getByRole('complementary', { name: 'Conversations' })
const ended = (page) => expect(turn(page)).toHaveAttribute('aria-busy', 'false')

async function send(page, text) {
  await box(page).fill(text)
  await expect(button(page, 'Send')).toBeEnabled()
  await box(page).press('Enter')
  await expect(box(page)).toHaveValue('')
}

async function choose(page, setting, choice) {
  await page.getByRole('button', { name: new RegExp(`^${setting}:`) }).click()
  await page.locator('.n-base-select-option:visible', { hasText: choice }).click()
  await expect(button(page, `${setting}: ${choice}`)).toBeVisible()
}

async function copiedBy(page, within) {
  await page.evaluate(() => addEventListener('copy', (it) => (window.copied = it.clipboardData.getData('text/plain'))))
  await button(within, 'Copy').click()
  return page.evaluate(() => window.copied)
}

test('an answer streams in, goes on after a reload, and is drawn as Markdown', async ({ page, open, model }) => {
  await open('/chat')
  await send(page, '哪些设备有故障？')
  const reply = await model.asked()
  reply.think('先查设备表')
  await expect(turn(page).getByRole('button', { name: 'Thinking' })).toContainText('先查设备表')
  reply.say('**结论：**有两台')
  await expect(turn(page).locator('strong')).toHaveText('结论：')
  await expect(turn(page)).not.toContainText('先查设备表')
  await box(page).fill('还没写完')

  await page.reload()
  await expect(turn(page)).toContainText('结论：有两台')
  await expect(box(page)).toHaveValue('还没写完')
  reply.say('。<img src=x>\n\n| 设备 | 次数 |\n|---|--:|\n| 泵 | 3 |\n\n```sql\nSELECT 1')
  await expect(turn(page).getByText('结论：有两台。<img src=x>', { exact: true })).toBeVisible()
  await expect(turn(page).locator('.hljs-keyword')).toHaveText('SELECT')
  reply.end(' FROM 设备\n```')
  await expect(turn(page)).toContainText(/scripted · .* · 1,234 tokens/)
  expect(await copiedBy(page, turn(page).locator('.code-block'))).toBe('SELECT 1 FROM 设备')
  expect(await copiedBy(page, turn(page).locator('.table-block'))).toBe('设备\t次数\n泵\t3')
  await button(page, 'Reasoning').click()
  await expect(turn(page)).toContainText('先查设备表')
  await expect(button(list(page), '哪些设备有故障？')).toHaveAttribute('aria-current', 'true')
})

test('a write waits for approval, also across a reload, and a rejection goes back', async ({
  page,
  open,
  api,
  model,
}) => {
  const content = `${'Longer than an event can carry.\n'.repeat(3000)}end`
  await open('/chat')
  await send(page, 'Write both')
  ;(await model.asked()).call(
    ['file_write', { path: 'a.txt', content }],
    ['file_write', { path: 'b.txt', content: 'b' }],
  )
  const approval = (path) => region(page, 'Allow “Write a file”?').filter({ hasText: path })
  await expect(approval('a.txt').getByRole('definition').last()).toHaveText(content)
  await page.reload()
  await expect(approval('a.txt').getByRole('timer')).toHaveText(/^[0-5]:\d\d left$/)
  expect((await api('GET', '/files')).items).toEqual([])

  await button(approval('a.txt'), 'Approve').click()
  await approval('b.txt').getByRole('textbox').fill('不要这个')
  await button(approval('b.txt'), 'Reject').click()
  const reply = await model.asked()
  expect(reply.request.messages.at(-1).content).toMatch(/rejected by .*: 不要这个/)
  reply.say('Only one')
  await expect(turn(page)).toContainText('Only one')
  reply.end()
  await expect(turn(page)).toContainText('A call did not succeed')
  const calls = turn(page).getByRole('group', { name: 'Write a file' })
  await expect(calls).toHaveText([/a\.txt.*\d (ms|s)/s, /b\.txt.*Rejected/])
  await calls.first().getByRole('button').click()
  await expect(calls.first().getByRole('cell', { name: 'a.txt' })).toBeVisible()
  expect((await api('GET', '/files')).items.map(({ path }) => path)).toEqual(['a.txt'])

  await choose(page, 'Approval', 'Don’t ask')
  await send(page, 'Now the other')
  ;(await model.asked()).call(['file_write', { path: 'b.txt', content: 'b' }])
  ;(await model.asked()).end('Done')
  await expect(turn(page).getByRole('img', { name: 'Succeeded' })).toBeVisible()
})

test('an agent that it hands work to asks in the same place', async ({ page, open, api, model }) => {
  const skills = ['agent.run', 'file.write']
  const { id } = await api('POST', '/agents', { name: 'chief', skills, model: { connection: 'scripted' } })
  await open(`/chat?agent=${id}`)
  await send(page, 'Have it written')
  ;(await model.asked()).call(['agent_run', { agent: 'Lingshu', message: 'Write it' }])
  ;(await model.asked()).call(['file_write', { path: 'a.txt', content: 'a' }])
  await button(turn(page).getByRole('region').filter({ hasText: 'a.txt' }), 'Approve').click()
  ;(await model.asked()).end('Written')
  ;(await model.asked()).end('It is there')
  await expect(turn(page)).toContainText('It is there')
  expect((await api('GET', '/files')).items.map(({ path }) => path)).toEqual(['a.txt'])
})

test('an MCP server is mounted in one conversation', async ({ page, open, api, model }) => {
  const cwd = process.env.LINGSHU_TEST_MCP_EVERYTHING
  expect(cwd, '.ci/install exports it').toBeDefined()
  const everything = { command: 'node', args: [`${cwd}/node_modules/.bin/mcp-server-everything`], cwd }
  await api('POST', '/mcp-servers', { json: { mcpServers: { everything } } })
  await open('/chat')
  await choose(page, 'MCP servers', 'everything')
  await send(page, 'Echo')
  ;(await model.asked()).call(['mcp_everything_echo', { message: '你好' }])
  await button(page, 'Approve').click()
  const reply = await model.asked()
  expect(reply.request.messages.at(-1).content).toContain('Echo: 你好')
  reply.end('Done')

  await button(page, 'New conversation').click()
  await send(page, 'Again')
  expect(JSON.stringify((await model.asked()).request.tools)).not.toContain('mcp_everything')
})

test('stopping keeps the words so far, and the turn can go on', async ({ page, open, model }) => {
  await open('/chat')
  await send(page, 'Count')
  const reply = await model.asked()
  reply.say('One, two')
  await expect(turn(page)).toContainText('One, two')
  await button(page, 'Stop').click()
  await reply.closed
  await expect(turn(page)).toContainText(/One, two.*Stopped/)
  await page.reload()
  await expect(turn(page)).toContainText(/One, two.*Stopped/)

  await button(page, 'Go on').click()
  const again = await model.asked()
  again.say('Eins')
  await expect(turn(page)).toContainText('Eins')
  again.end()
  await ended(page)
  await expect(turn(page)).not.toContainText(/One, two|Stopped/)
})

test('unfolding something offers the way to the end only if that is out of view', async ({ page, open, model }) => {
  await open('/chat')
  for (const [thought, offers] of [
    ['Brief', 0],
    ['Long\n\n'.repeat(200), 1],
  ]) {
    await page.setViewportSize({ width: 1440, height: offers ? 450 : 900 })
    await send(page, 'Think')
    const reply = await model.asked()
    reply.think(thought)
    reply.end('Done')
    await expect(turn(page)).toContainText('Done')
    await ended(page)
    await button(turn(page), 'Reasoning').click()
    await expect(turn(page)).toContainText(thought.slice(0, 4))
    await expect(button(page, 'Go to the latest')).toHaveCount(offers)
  }
})

test('no failure loses the message', async ({ page, open, model }) => {
  await open('/chat')
  await page.route(/\/messages$/, (route) => route.abort(), { times: 1 })
  await box(page).fill('Hello')
  await box(page).press('Enter')
  await expect(page.getByRole('alert')).toContainText('cannot be reached')
  await expect(box(page)).toHaveValue('Hello')

  await button(page, 'Send').click()
  ;(await model.asked()).refuse(404, 'no such model')
  await expect(turn(page).getByRole('alert')).toContainText('no such model')
  await button(page, 'Try again').click()
  const reply = await model.asked()
  expect(reply.request.messages.at(-1).content).toContain('Hello')
  reply.end('Hi')
  await expect(page.getByRole('article')).toHaveText([/Hello.*Hi/])
  await expect(list(page).getByRole('listitem')).toHaveText(['Hello'])
})

test('with no model, the page says how to add one', async ({ page, open }) => {
  await open('/chat')
  const link = page.getByRole('link', { name: 'Add a model' })
  await expect(link).toBeVisible()
  await send(page, 'Hello')
  await expect(turn(page)).toContainText('There was no model')
  await expect(link).toHaveAttribute('href', /#\/models$/)
})

test('Enter sends nothing while it picks an input method’s candidate', async ({ page, context, open, model }) => {
  await open('/chat')
  await box(page).click()
  const browser = await context.newCDPSession(page)
  await page.keyboard.insertText('说')
  await browser.send('Input.imeSetComposition', { text: 'nihao', selectionStart: 5, selectionEnd: 5 })
  await browser.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 13 })
  await page.keyboard.insertText('你好')
  await box(page).dispatchEvent('keydown', { key: 'Enter', keyCode: 229 })
  await page.keyboard.press('Shift+Enter')
  await page.keyboard.insertText('世界')
  await page.keyboard.press('Enter')
  expect((await model.asked()).request.messages.at(-1).content).toContain('说你好\n世界')
})

test('files are picked, pasted and dropped, and none replaces another', async ({ page, open, model }) => {
  await open('/chat')
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Attach files').click()])
  await chooser.setFiles([csv('表.csv', 'picked'), csv('other.csv', 'unwanted')])
  await button(page.getByRole('listitem').filter({ hasText: 'other.csv' }), 'Remove').click()
  await expect(button(page, '表.csv')).toBeEnabled()
  for (const [type, name] of Object.entries({ paste: '表 (2).csv', drop: '表 (3).csv' })) {
    await box(page).evaluate((target, type) => {
      const data = new DataTransfer()
      data.items.add(new File([`by ${type}`], '表.csv'))
      const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data }
      target.dispatchEvent(new (type === 'paste' ? ClipboardEvent : DragEvent)(type, init))
    }, type)
    await expect(button(page, name)).toBeEnabled()
  }
  await send(page, 'Compare')
  const { content } = (await model.asked()).request.messages.at(-1)
  expect(content).toMatch(/picked[^]*by paste[^]*by drop/)
  expect(content).not.toContain('unwanted')
  await expect(turn(page).getByRole('listitem')).toHaveText(['表.csv', '表 (2).csv', '表 (3).csv'])
})

test('conversations are paged, searched, renamed and deleted', async ({ page, open, api, model }) => {
  const { id } = await api('POST', '/conversations', {})
  for (let count = 1; count <= 25; count++) {
    const sent = api('POST', `/conversations/${id}/messages?wait=60`, { text: `Question ${count}` })
    ;(await model.asked()).end(`答案 ${count}.`)
    await sent
  }
  for (let count = 1; count <= 50; count++) await api('POST', '/conversations', { title: `Other ${count}` })
  await open('/chat')
  await button(list(page), 'Load more').click()
  await expect(list(page).getByRole('listitem')).toHaveCount(51)
  await page.getByRole('textbox', { name: 'Search conversations' }).fill('答案 7')
  await expect(list(page).getByRole('listitem')).toHaveText(['Question 1'])

  await button(page, 'Question 1').click()
  await expect(page.getByText('答案 25.')).toBeInViewport()
  await expect(page.getByRole('article')).toHaveCount(20)
  await box(page).fill('line\n'.repeat(8))
  await box(page).pressSequentially('more', { delay: 50 })
  await expect(page.getByText('答案 25.')).toBeInViewport()
  await expect(button(page, 'Go to the latest')).toBeHidden()
  await box(page).clear()
  await button(page, 'Show earlier messages').click()
  await expect(page.getByRole('article')).toHaveCount(25)
  await expect(page.getByText('答案 6.')).toBeInViewport()
  await button(page, 'Go to the latest').click()
  await expect(page.getByText('答案 25.')).toBeInViewport()

  await button(page, 'More for Question 1').click()
  await page.getByText('Rename', { exact: true }).click()
  await page.getByRole('textbox', { name: 'Title' }).fill('问答')
  await button(page, 'Save').click()
  await expect(page.getByRole('heading', { name: '问答' })).toBeVisible()
  await button(page, 'More for 问答').click()
  await page.locator('.n-dropdown-option', { hasText: 'Delete' }).click()
  await button(page.getByRole('dialog'), 'Delete').click()
  await expect(page.getByText('No conversation says that')).toBeVisible()
  await expect(page.getByText('What can I do for you?')).toBeVisible()
})

test('the panel goes along from page to page, with the chosen agent and mode', async ({ page, open, api, model }) => {
  const poet = { name: 'poet', soul: 'You rhyme.', skills: ['file.read'], model: { connection: 'scripted' } }
  await api('POST', '/agents', poet)
  await open('/tasks')
  await button(page, 'Ask Lingshu').click()
  await page.getByRole('button', { name: /^Approval:/ }).click()
  await expect(page.getByText('Every call waits for you')).toBeVisible()
  await page.keyboard.press('Escape')
  await expect(page.getByText('Every call waits for you')).toBeHidden()
  await choose(page, 'Agent', 'poet')
  await choose(page, 'Mode', 'Chat only')
  await send(page, 'A verse')
  const reply = await model.asked()
  expect(reply.request.messages[0].content).toContain('You rhyme.')
  expect(reply.request.tools).toBeUndefined()

  await open('/alerts')
  reply.say('Roses')
  const panel = page.getByRole('complementary', { name: 'Chat panel' })
  await expect(panel).toContainText('Roses')
  await button(panel, 'Open as a page').click()
  await expect(panel).toBeHidden()
  reply.end(' are red')
  await expect(turn(page)).toContainText('Roses are red')
  await expect(button(page, 'Mode: Chat only')).toBeVisible()
})

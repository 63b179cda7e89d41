import { test as base, expect, logIn, PASSWORD } from './support'
import { button, drag, region } from './support/controls'
import { startModel } from './support/model'

const test = base.extend({
  agent: async ({ api }, use) => {
    const document = {
      name: 'Clerk',
      skills: ['flow.*', 'file.*'],
      approval: 'none',
      model: { connection: 'scripted' },
    }
    const { id } = await api('POST', '/agents', document)
    const path = `/agents/${id}`
    await use({
      id,
      page: `${path}?tab=rules`,
      add: (text, rest = {}) => api('POST', `${path}/rules`, { category: 'experience', text, ...rest }),
      rules: async () => (await api('GET', `${path}/rules`)).items.filter((rule) => !rule.for_all),
    })
  },
  model: async ({ api }, use) => {
    const model = await startModel()
    const config = { provider: 'openai', url: model.url, model: 'scripted' }
    await api('POST', '/connections', { name: 'scripted', kind: 'model', config })
    await use(model)
    model.stop()
  },
  assistant: async ({ api, model }, use) => {
    await api('PUT', '/harness/assistant', { connection: 'scripted' })
    await use(model)
  },
})

const dialog = (page) => page.getByRole('dialog').last()
const box = (within, name) => within.getByRole('textbox', { name, exact: true })
const tick = (within, name) => within.getByRole('checkbox', { name, exact: true }).click()
const rule = (page, name) => page.getByRole('article', { name, exact: true })
const movable = (page) => page.getByRole('article').filter({ has: button(page, 'Move') })
const textsOf = async (agent) => (await agent.rules()).map(({ text }) => text)

async function choose(page, control, option) {
  await control.locator('xpath=ancestor::*[contains(@class, "n-select")][1]').click()
  await page.locator('.n-base-select-option:visible').getByText(option, { exact: true }).click()
}

async function save(page) {
  await button(dialog(page), 'Save').click()
  await expect(page.getByRole('dialog')).toBeHidden()
}

test('a sentence becomes a rule, which stops a slow run and is named by it', async ({ page, open, api, agent }) => {
  await open(agent.page)
  await box(page, 'Say a rule in a sentence').fill('当处理时间超过60秒时自动终止任务')
  await page.keyboard.press('Enter')
  const readBack = dialog(page).getByRole('status', { name: 'What it will do' })
  await expect(readBack).toContainText(/Enforced\s*Stop a run after (60 seconds|1 minute)\./)
  await save(page)
  await expect(box(page, 'Say a rule in a sentence')).toBeEmpty()
  const made = rule(page, '当处理时间超过60秒时自动终止任务')
  await expect(made).toContainText(/Execution\s*Enforced\s*From the assistant/)

  await button(made, 'Edit').click()
  await box(dialog(page), 'Time for one run').fill('2')
  await choose(page, box(dialog(page), 'Unit'), 'seconds')
  await expect(readBack).toContainText(/Stop a run after 2 seconds.*Do its words still say the same/)
  await box(dialog(page), 'The rule in words').fill('当处理时间超过2秒时自动终止任务')
  await save(page)

  const steps = [{ id: 'nap', name: 'Nap', skill: 'flow.sleep', with: { duration: '1h' } }]
  const task = await api('POST', '/tasks', { name: 'Slow', agent: agent.id, steps })
  const run = await api('POST', `/tasks/${task.id}/runs`, {})
  await open(`/runs/${run.id}`)
  await expect(region(page, 'This run')).toContainText(/Stopped by a rule.*rule “当处理时间超过2秒时自动终止任务”/)
})

test('a rule that is set by hand refuses a call in a chat', async ({ page, open, api, agent, model }) => {
  await open(agent.page)
  await button(page, 'New rule').click()
  await box(dialog(page), 'The rule in words').fill('Payroll: <b>hands off</b>')
  await tick(dialog(page), 'Refuse some calls')
  await choose(page, box(dialog(page), 'Where the call goes'), 'Certain files or folders')
  await button(dialog(page), 'Save').click()
  const folders = dialog(page).getByRole('group', { name: 'Files or folders', exact: true })
  await expect(folders.getByRole('alert')).toHaveText('Name at least one.')
  await folders.locator('.n-base-selection').click()
  await page.keyboard.type('payroll')
  await tick(dialog(page), 'Only calls that change or send something')
  await save(page)
  expect(await agent.rules()).toMatchObject([{ enforce: { deny: { path: ['payroll'], writes: true } } }])

  const chat = await api('POST', '/conversations', { agent: agent.id })
  await api('POST', `/conversations/${chat.id}/messages`, { text: 'Raise my pay' })
  ;(await model.asked()).call(['file_write', { path: 'payroll/me.txt', content: 'more' }])
  ;(await model.asked()).end('I may not')
  await open(`/chat?conversation=${chat.id}`)
  await expect(page.getByRole('group', { name: 'Write a file' })).toContainText('Stopped by a rule')
  await expect(page.getByRole('article').getByRole('note')).toContainText('rule “Payroll: <b>hands off</b>”')
})

test('rules are ordered, switched, found and deleted', async ({ page, open, agent }) => {
  for (const text of ['Apples', 'Beans', 'Carrots']) await agent.add(text)
  await agent.add('Busy', { category: 'environment', when: { runs_above: 50 }, enforce: { cap: { retries: 0 } } })
  await open(agent.page)
  await expect(rule(page, 'Busy')).toContainText(/more than 50 runs.*never retry.*Enforced\s*Condition not met now/)
  await expect(rule(page, 'Apples')).toContainText(/Experience\s*Advice only\s*By hand\s*Changed/)

  await drag(page, button(rule(page, 'Carrots'), 'Move'), rule(page, 'Busy'))
  await expect(movable(page)).toHaveText([/Carrots/, /Busy/, /Apples/, /Beans/])
  await button(rule(page, 'Beans'), 'Move').focus()
  for (const key of ['Home', 'ArrowDown', 'ArrowDown', 'ArrowUp']) await page.keyboard.press(key)
  await expect.poll(() => textsOf(agent)).toEqual(['Carrots', 'Beans', 'Busy', 'Apples'])

  await rule(page, 'Beans').getByRole('switch').click()
  await expect.poll(async () => (await agent.rules())[1].state).toBe('off')
  await box(page, 'Search rules').fill('retry')
  await expect(movable(page)).toHaveText([/Busy/])
  await box(page, 'Search rules').clear()
  await choose(page, box(page, 'Category'), 'Experience')
  await expect(movable(page)).toHaveText([/Carrots/, /Beans/, /Apples/])
  await choose(page, box(page, 'State'), 'Switched off')
  await expect(movable(page)).toHaveText([/Beans/])
  await button(rule(page, 'Beans'), 'Delete').click()
  await button(dialog(page), 'Delete').click()
  await expect.poll(() => textsOf(agent)).toEqual(['Carrots', 'Busy', 'Apples'])
})

test('an old lesson is marked, and is confirmed', async ({ page, open, agent }) => {
  const { updated_at } = await agent.add('Mondays are slow')
  // Only thirty days make the server say so.
  await page.route(/\/rules\?/, async (route) => {
    const aged = (rule) => (rule.updated_at === updated_at ? { ...rule, state: 'to_verify' } : rule)
    await route.fulfill({ json: { items: (await agent.rules()).map(aged) } })
  })
  await open(agent.page)
  await expect(rule(page, 'Mondays are slow')).toContainText('To verify')
  await button(page, 'Confirm that it still holds').click()
  await expect.poll(async () => (await agent.rules())[0].updated_at).not.toBe(updated_at)
  await expect(rule(page, 'Mondays are slow')).not.toContainText('To verify')
  await page.unrouteAll({ behavior: 'ignoreErrors' })
})

test('a custom category says what may be done to its rules', async ({ page, open, agent }) => {
  await open(agent.page)
  await button(page, 'Categories').click()
  await button(dialog(page), 'New category').click()
  await box(dialog(page), 'Name').fill('合规')
  await tick(dialog(page), 'Switched off')
  await box(dialog(page), 'Priority').fill('100')
  await button(dialog(page), 'Save').click()
  await expect(dialog(page).getByRole('group', { name: 'Priority' }).getByRole('alert')).toContainText('99')
  await box(dialog(page), 'Priority').fill('90')
  await button(dialog(page), 'Save').click()
  await button(dialog(page), 'Close').click()

  await button(page, 'New rule').click()
  await box(dialog(page), 'The rule in words').fill('Keep receipts')
  await choose(page, box(dialog(page), 'Category'), '合规')
  await save(page)
  await expect(rule(page, 'Keep receipts')).toContainText('合规')
  await expect(rule(page, 'Keep receipts').getByRole('switch')).toBeDisabled()
})

test('a contradiction is shown before saving, and can be saved anyway', async ({ page, open, agent }) => {
  await agent.add('Never write', { category: 'execution', enforce: { deny: { writes: true } } })
  await open(agent.page)
  await button(page, 'New rule').click()
  await tick(dialog(page), 'Ask a person before some calls')
  await tick(dialog(page), 'Only calls that change or send something')
  await button(dialog(page), 'Use this as its words').click()
  await button(dialog(page), 'Save').click()
  await expect(dialog(page)).toContainText(/Rules contradict each other.*Never write/)
  await button(dialog(page), 'Go back and edit').click()
  expect(await agent.rules()).toHaveLength(1)
  await button(dialog(page), 'Save').click()
  await button(dialog(page), 'Save anyway').click()
  await expect(rule(page, 'Ask a person before any call that changes or sends something.')).toBeVisible()
})

test('a safety rule needs the password, and then cannot be switched off or deleted', async ({ page, open, agent }) => {
  await open(agent.page)
  await button(page, 'New rule').click()
  await box(dialog(page), 'The rule in words').fill('Keep secrets')
  await choose(page, box(dialog(page), 'Category'), 'Safety')
  await box(dialog(page), 'Your password').fill('not the password')
  await button(dialog(page), 'Save').click()
  await expect(dialog(page).getByRole('group', { name: 'Your password' }).getByRole('alert')).toBeVisible()
  expect(await agent.rules()).toEqual([])
  await box(dialog(page), 'Your password').fill(PASSWORD)
  await save(page)
  await expect(rule(page, 'Keep secrets').getByRole('switch')).toBeDisabled()
  await expect(rule(page, 'Keep secrets').getByRole('button')).toHaveAccessibleName('Edit')
})

test('rules are merged by hand, and compressed as the assistant reports', async ({ page, open, agent, assistant }) => {
  for (const text of ['Be brief', 'Use few words', 'Check the pump', 'Look at the pump', 'Use the old portal'])
    await agent.add(text)
  await agent.add('Keep secrets', { category: 'safety', password: PASSWORD })
  await open(agent.page)
  await button(page, 'Merge').click()
  await expect(rule(page, 'Keep secrets').getByRole('checkbox')).toBeDisabled()
  for (const text of ['Be brief', 'Use few words']) await tick(rule(page, text), 'Merge this rule')
  await button(page, 'Merge 2 rules').click()
  await box(dialog(page), 'The rule that replaces them').fill('Write briefly')
  await button(dialog(page), 'Merge').click()
  await expect(movable(page)).toHaveCount(4)

  await button(page, 'Compress').click()
  const asked = await assistant.asked()
  expect(JSON.stringify(asked.request)).not.toContain('Keep secrets')
  const merges = [{ rules: [2, 3], text: 'Inspect the pump' }]
  asked.end(JSON.stringify({ merges, archives: [{ rule: 4, reason: 'It has closed' }] }))
  await expect(dialog(page).getByRole('listitem').first()).toHaveText(/Check the pump.*Look at the pump.*Inspect/)
  await expect(dialog(page)).toContainText(
    /Archive\s*Use the old portal\s*It has closed.*1 safety rule.*Tokens: \d+ → \d+/s,
  )
  expect(await agent.rules()).toHaveLength(5)
  await tick(dialog(page), 'Archive')
  await button(dialog(page), 'Apply').click()
  await expect(movable(page)).toHaveText([/Write briefly.*By hand/, /Inspect the pump.*assistant/, /old portal/])
  await expect(rule(page, 'Keep secrets')).toBeVisible()
})

test('a sentence that the model cannot read stays in its box', async ({ page, open, agent, assistant }) => {
  await open(agent.page)
  await box(page, 'Say a rule in a sentence').fill('Be kind to the night shift')
  await button(page, 'Make a rule').click()
  ;(await assistant.asked()).refuse(400, 'not today')
  await expect(page.getByText('The assistant failed')).toBeVisible()
  await expect(box(page, 'Say a rule in a sentence')).toHaveValue('Be kind to the night shift')
  await button(page, 'Make this rule by hand').click()
  await save(page)
  await expect(rule(page, 'Be kind to the night shift')).toContainText('By hand')
})

// Nothing can remove a rule for all agents. A worker fixture of its own gives this test a server of its own.
const alone = test.extend({ isAlone: [true, { scope: 'worker' }] })

alone(
  'an admin sets a safety rule for all agents, which a member can only read',
  async ({ page, open, api, agent }) => {
    await open('/agents')
    await page.getByRole('link', { name: 'Safety rules for all agents' }).click()
    await button(page, 'New rule').click()
    await box(dialog(page), 'The rule in words').fill('Wear a helmet')
    await box(dialog(page), 'Your password').fill(PASSWORD)
    await save(page)
    await open(agent.page)
    await expect(rule(page, 'Wear a helmet')).toContainText(/Safety.*For all agents/)
    await expect(rule(page, 'Wear a helmet').getByRole('button')).toHaveCount(0)

    const { username } = await api('POST', '/users', {
      username: `reader-${agent.id}`,
      password: PASSWORD,
      role: 'member',
    })
    await page.context().clearCookies()
    await open('/agents/rules')
    await page.reload()
    await logIn(page, username)
    await expect(rule(page, 'Wear a helmet')).toBeVisible()
    await expect(region(page, 'Safety rules for all agents').getByRole('button')).toHaveCount(0)
  },
)

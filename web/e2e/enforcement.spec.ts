import { expect, test } from './support'
import { button, region } from './support/controls'
import { startModel } from './support/model'

async function agentWith(api, rule, settings = {}) {
  const { id } = await api('POST', '/agents', {
    name: 'Clerk',
    skills: ['file.*', 'flow.*'],
    approval: 'none',
    ...settings,
  })
  await api('POST', `/agents/${id}/rules`, { category: 'execution', ...rule })
  return id
}

test('a run says which skill a rule asks about, and keeps its warning in view', async ({ page, open, api }) => {
  const agent = await agentWith(api, { text: 'Mind files', enforce: { ask: { writes: true }, warn: { writes: true } } })
  const steps = [{ id: 'save', skill: 'file.write', with: { path: 'a.txt', content: 'a' } }]
  const task = await api('POST', '/tasks', { name: 'Filing', agent, steps })
  await open(`/runs/${(await api('POST', `/tasks/${task.id}/runs`, {})).id}`)
  const approval = region(page, 'Approval for Filing')
  await expect(approval).toContainText('The rule “Mind files” asks before “Write a file”')
  await expect(approval).toContainText('The step will use “Write a file”')
  await button(approval, 'Approve').click()
  await expect(region(page, 'This run')).toContainText(/Finished.*The rule “Mind files” warns of “Write a file”/)
})

test.describe('in a chat', () => {
  let model
  test.beforeEach(async ({ api }) => {
    model = await startModel()
    const config = { provider: 'openai', url: model.url, model: 'scripted' }
    await api('POST', '/connections', { name: 'scripted', kind: 'model', config })
  })
  test.afterEach(() => model.stop())

  async function chatUnder(api, rule) {
    const agent = await agentWith(api, rule, { model: { connection: 'scripted' } })
    const { id } = await api('POST', '/conversations', { agent })
    await api('POST', `/conversations/${id}/messages`, { text: 'Hello' })
    return `/chat?conversation=${id}`
  }

  test('a warning about the turn as a whole is shown', async ({ page, open, api }) => {
    await open(await chatUnder(api, { text: 'Memory is short', when: { memory_above: 0 }, enforce: { warn: {} } }))
    ;(await model.asked()).end('Hello')
    await expect(page.getByRole('article').getByRole('note')).toHaveText('The rule “Memory is short” gives a warning')
  })

  test('a turn that is paused before the model is asked can be let go on', async ({ page, open, api }) => {
    const chat = await chatUnder(api, { text: 'Be quick', enforce: { cap: { time: '5s', on_timeout: 'pause' } } })
    ;(await model.asked()).call(['flow_sleep', { duration: '5s' }])
    await open(chat)
    const pause = region(page, 'Let it go on?')
    await expect(pause).toContainText('the rule “Be quick”')
    await button(pause, 'Approve').click()
    ;(await model.asked()).end('Rested')
    await expect(page.getByRole('article')).toContainText('Rested')
  })
})

import { expect, test } from './support'
import { button, region } from './support/controls'
import { startModel } from './support/model'

async function agentWith(api, rule, settings = {}) {
  const { id } = await api('POST', '/agents', { name: 'Clerk', skills: ['file.*'], approval: 'none', ...settings })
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

test('a chat shows a warning about the turn as a whole', async ({ page, open, api }) => {
  const model = await startModel()
  const config = { provider: 'openai', url: model.url, model: 'scripted' }
  await api('POST', '/connections', { name: 'scripted', kind: 'model', config })
  const rule = { text: 'Memory is short', when: { memory_above: 0 }, enforce: { warn: {} } }
  const chat = await api('POST', '/conversations', {
    agent: await agentWith(api, rule, { model: { connection: 'scripted' } }),
  })
  await api('POST', `/conversations/${chat.id}/messages`, { text: 'Hello' })
  ;(await model.asked()).end('Hello')
  await open(`/chat?conversation=${chat.id}`)
  await expect(page.getByRole('article').getByRole('note')).toHaveText('The rule “Memory is short” gives a warning')
  model.stop()
})

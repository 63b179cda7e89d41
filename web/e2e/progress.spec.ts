import { test, expect } from './support'
import { button } from './support/controls'
import { startModel } from './support/model'

test('a note is kept and edited, and triage wakes the agent to finish', async ({ page, open, api }) => {
  const model = await startModel()
  const config = { provider: 'openai', url: model.url, model: 'scripted' }
  await api('POST', '/connections', { name: 'scripted', kind: 'model', config })
  await api('POST', '/agents', { name: 'worker', skills: ['progress.update'], model: { connection: 'scripted' } })
  const { id } = await api('POST', '/conversations', { agent: 'worker' })
  await api('POST', `/conversations/${id}/messages`, { text: '检查三台设备' })
  await open(`/chat?conversation=${id}`)
  ;(await model.asked()).call(['progress_update', { note: '一号机已查', open: true }])
  ;(await model.asked()).end('先到这里')

  const note = page.getByRole('button', { name: /^Progress note/ })
  await expect(note).toContainText('一号机已查Open')
  await note.click()
  await page.getByRole('textbox', { name: 'Progress note' }).fill('一号机已查，三号机不用查')
  await api('PUT', `/conversations/${id}/progress`, { text: '别处改过' })
  await button(page, 'Save').click()
  await expect(page.getByRole('dialog')).toContainText('别处改过')
  await button(page, 'Save').click()
  await expect(note).toContainText('三号机不用查')

  await open('/harness/progress')
  await page.getByRole('textbox', { name: 'What triage says' }).fill('请继续')
  await button(page, 'Save').click()
  await expect(button(page, 'Save')).toBeDisabled()
  await button(page, 'Schedule triage').click()
  await button(page, 'Start').click()
  await expect(page.getByRole('group', { name: 'Triage', exact: true })).toContainText('Wake agents with open work')

  // The task that the page made would wait out five quiet minutes.
  const task = await api('POST', '/tasks', { name: 'now', steps: [{ id: 'wake', skill: 'agent.triage' }] })
  await expect.poll(async () => (await api('POST', `/tasks/${task.id}/runs?wait=30`, {})).output.count).toBe(1)
  const woken = await model.asked()
  expect(woken.request.messages.at(-1).content).toContain('请继续')
  expect(woken.request.messages.at(-1).content).toContain('三号机不用查')
  woken.call(['progress_update', { note: '都查完了', open: false }])
  ;(await model.asked()).end('完成')
  await open(`/chat?conversation=${id}`)
  await expect(page.getByRole('article').last()).toContainText('Woken by triage')
  await expect(note).toContainText('都查完了Done')

  await api('PUT', '/harness/progress', { enabled: false })
  await page.reload()
  await expect(page.getByRole('article').last()).toContainText('完成')
  await expect(note).toBeHidden()
  model.stop()
})

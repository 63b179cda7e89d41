import { test, expect } from './support'
import { button, region } from './support/controls'
import { startModel } from './support/model'

test('a chat shows where it was compacted, and what each request held', async ({ page, open, api }) => {
  const model = await startModel()
  const config = { provider: 'openai', url: model.url, model: 'scripted' }
  await api('POST', '/connections', { name: 'scripted', kind: 'model', config })
  const agent = { name: 'clerk', soul: '你是仓库管理员。', skills: ['data.set'], model: { connection: 'scripted' } }
  await api('POST', '/agents', agent)
  const { id } = await api('POST', '/conversations', { agent: 'clerk' })

  await open('/harness/context')
  await page.getByRole('textbox', { name: 'When there are' }).fill('2')
  await button(page, 'Save').click()
  await expect(page.getByText('no turn would be left to summarise')).toBeVisible()
  await page.getByRole('textbox', { name: 'Keep as they are' }).fill('1')
  await button(page, 'Save').click()
  await expect(button(page, 'Save')).toBeDisabled()

  await open(`/chat?conversation=${id}`)
  const ask = async (text) => {
    await page.getByRole('textbox', { name: 'Message', exact: true }).fill(text)
    await button(page, 'Send').click()
    return model.asked()
  }
  ;(await ask('三号仓库的门禁密码是 7391')).end('记下了')
  ;(await ask('今天谁值班？')).end('一班')
  ;(await model.asked()).end('用户交代了仓库的事。')
  await button(page, '1 turn above summarised').click()
  await expect(page.getByRole('log')).toContainText('用户交代了仓库的事。')

  const first = await ask('门禁密码是多少？')
  first.call(['data_set', { value: 7391 }])
  ;(await model.asked()).refuse(400, 'no more')
  ;(await model.asked()).refuse(500, 'busy')
  await expect(page.getByText('Earlier turns could not be summarised')).toBeVisible()

  await button(page.getByRole('article').last(), 'Steps and log').click()
  await expect(page.getByText('Open the conversation')).toBeVisible()
  await button(page, 'What the model was sent').click()
  const dialog = page.getByRole('dialog')
  await expect(dialog).toContainText('no more')
  await expect(dialog.getByRole('row', { name: /^Recall/ })).toContainText('Not searched again')
  await expect(region(dialog, 'Result of a tool')).toContainText('7391')
  await dialog.getByText('Request 2 of 2').click()
  await page.getByText('Request 1 of 2').click()
  await expect(region(dialog, 'Result of a tool')).toHaveCount(0)
  await expect(region(dialog, 'System')).toContainText('你是仓库管理员。')
  await expect(region(dialog, 'User').last().locator('p')).toHaveText(first.request.messages.at(-1).content)
  await expect(region(dialog, 'User').last()).toContainText('门禁密码是 7391')
  await dialog.getByText('Exact request').click()
  await expect(dialog).toContainText('include_usage')
  model.stop()
})

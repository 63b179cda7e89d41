import { createServer } from 'node:http'
import { expect, test } from './support'
import { button } from './support/controls'

test('a robot is added from a task’s form, and an alert that it refused is sent again', async ({ page, open, api }) => {
  const [requests, answers] = [[], [{ errcode: 0 }, { errcode: 310000, errmsg: 'sign not match' }, { errcode: 0 }]]
  const robot = createServer((request, response) => {
    requests.push(request.url)
    response.end(JSON.stringify(answers.shift()))
  }).unref()
  await new Promise((listening) => robot.listen(0, '127.0.0.1', listening))
  const steps = [{ id: 'a', skill: 'file.read', with: { path: 'absent.txt' } }]
  const task = await api('POST', '/tasks', { name: '夜间备份', steps })

  await open(`/tasks/${task.id}/edit`)
  await button(page, 'Add a channel').click()
  await button(page.getByRole('group', { name: 'Channel', exact: true }), 'New connection').click()
  const dialog = page.getByRole('dialog')
  await dialog.getByRole('radio', { name: 'DingTalk' }).check()
  await expect(dialog.getByRole('radio')).toHaveCount(6)
  await dialog.getByRole('textbox', { name: 'Name' }).fill('值班群')
  await dialog
    .getByRole('textbox', { name: 'Webhook address' })
    .fill(`http://127.0.0.1:${robot.address().port}/?access_token=t`)
  await dialog.getByRole('textbox', { name: 'Signing secret' }).fill('SEC0123456789')
  await button(dialog, 'Send a test message').click()
  await expect(dialog).toContainText('A test message was sent')
  expect(requests[0]).toContain('&sign=')
  await button(dialog, 'Save').click()
  await expect(dialog).toBeHidden()
  await button(page, 'Save').click()
  const channels = async () => (await api('GET', `/tasks/${task.id}`)).alerts?.channels
  await expect.poll(channels).toEqual([{ connection: '值班群', language: 'en' }])

  await api('POST', `/tasks/${task.id}/runs?wait=30`)
  await open('/alerts')
  const deliveries = page.getByRole('list', { name: 'Deliveries' })
  await expect(deliveries).toContainText('sign not match')
  await button(deliveries, 'Send again').click()
  await expect(deliveries).toHaveText(/^Sent\s*值班群$/)
  expect(requests).toHaveLength(3)
  robot.close()
})

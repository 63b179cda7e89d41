import { test as base, expect } from './support'
import { button, region } from './support/controls'
import { startModel } from './support/model'

const test = base.extend({
  /** It is the default agent's, which asks for no approval. */
  model: async ({ api }, use) => {
    const model = await startModel()
    const config = { provider: 'openai', url: model.url, model: 'scripted' }
    await api('POST', '/connections', { name: 'scripted', kind: 'model', config })
    const [agent] = (await api('GET', '/agents')).items
    const changes = { model: { connection: 'scripted' }, skills: ['file.*'], approval: 'none' }
    await api('PUT', `/agents/${agent.id}`, { ...agent, ...changes })
    await use(model)
    model.stop()
  },
})

const turn = (page) => page.getByRole('article').last()
const write = ['file_write', { path: 'a.txt', content: 'x' }]

async function send(page, text) {
  await page.getByRole('textbox', { name: 'Message', exact: true }).fill(text)
  await button(page, 'Send').click()
}

async function save(page) {
  await Promise.all([
    page.waitForResponse((it) => it.request().method() === 'PUT' && it.ok()),
    button(page, 'Save').click(),
  ])
  await expect(page.getByText('Saved', { exact: true })).toBeVisible()
}

test('a ready-made tier asks, a channel denies, and a warning lets the call go on', async ({
  page,
  open,
  api,
  model,
}) => {
  await open('/harness/guard')
  await button(page, 'destructive').click()
  await expect(region(page, 'Tier 1')).toContainText(/Matches \d+ skills.*Delete a task/)
  const web = page.getByRole('group', { name: 'Denied in the web app' })
  await web.locator('.n-base-selection').click()
  for (const pattern of ['file_write', 'file.w*']) {
    await page.keyboard.type(pattern)
    await page.locator('.n-base-select-option:visible').getByText(pattern, { exact: true }).click()
  }
  await web.getByRole('heading').click()
  await expect(web).toContainText('“file_write” matches no skill')
  await expect(web).toContainText('Matches 1 skill Write a file')
  await save(page)

  await open('/chat')
  await send(page, 'Tidy up')
  ;(await model.asked()).call(write, ['file_delete', { path: 'b.txt' }])
  await expect(turn(page).getByRole('note')).toHaveText('The guard denies “file.write” in the channel “web”')
  await expect(turn(page)).toContainText("The guard's tier “destructive” asks before “file.delete”")
  await button(turn(page), 'Reject').click()
  const told = await model.asked()
  expect(told.request.messages.at(-2).content).toContain('the guard denies `file.write`')

  await api('PUT', '/harness/guard', { ...(await api('GET', '/harness/guard')), mode: 'warn' })
  told.call(write)
  ;(await model.asked()).end('Done')
  await expect(turn(page).getByRole('note').last()).toContainText('but the guard is set only to warn')
  await expect(turn(page).getByRole('group', { name: 'Write a file' }).getByLabel('Succeeded')).toBeVisible()
})

test('the checker’s verdicts are shown in the chat and on the run’s page', async ({ page, open, model }) => {
  await open('/harness/checker')
  await page.getByText('Those that change or send something').click()
  await page.getByRole('textbox', { name: 'What to look out for' }).fill('Mind the names.')
  await save(page)

  await open('/chat')
  await send(page, 'Write it down')
  for (const verdict of [
    { reason: '文件名不对', approved: false },
    { reason: 'As asked.', approved: true },
  ]) {
    ;(await model.asked()).call(write)
    const review = await model.asked()
    expect(review.request.messages[0].content).toContain('Mind the names.')
    review.end(JSON.stringify(verdict))
  }
  ;(await model.asked()).end('Done')
  const verdicts = page.getByRole('group', { name: 'Checker' })
  await expect(verdicts).toHaveText([/Rejected.*文件名不对/, /Approved.*As asked/])
  await expect(turn(page).getByRole('group', { name: 'Write a file' }).first()).toContainText('Not made')
  await button(page, 'Steps and log').click()
  await expect(region(page, 'What was said and done').getByRole('group', { name: 'Checker' })).toHaveCount(2)
})

import { expect, PASSWORD, test } from './support'
import { button, region } from './support/controls'
import { startModel } from './support/model'

const field = (page, name) => page.getByLabel(name, { exact: true }).and(page.locator('input, textarea'))
const tab = (page, name) => page.getByRole('main').getByRole('link', { name, exact: true })
const view = (page, name) => region(page, 'Soul').getByText(name, { exact: true }).click()
const conflicts = (page) => page.getByRole('dialog', { name: 'Conflicts' })

test('a soul is edited as a form and as Markdown, and its card follows', async ({ page, open, api }) => {
  const { id } = await api('POST', '/agents', { name: 'Clerk', skills: ['file.read', 'sql.query'] })
  await open(`/agents/${id}`)
  await expect(region(page, 'Assistant')).toContainText('needs a model')
  await field(page, 'Standing instructions').fill('## Duties\n\nNot <b>these</b>.')
  await page.getByText('Role, duties and boundaries').click()
  await field(page, 'Code name').fill('鹰眼')
  await button(page, '📊').click()
  await field(page, 'Duties').fill('发现异常读数。')
  await page.getByRole('group', { name: 'Skill categories' }).getByText('Only these').click()
  await page.getByRole('checkbox', { name: 'Data', exact: true }).click()
  const skills = region(page, 'Skills that it may use')
  await expect(skills.getByRole('group', { name: 'Data', exact: true })).toContainText('Ruled out')
  await expect(skills).toContainText('rule out 1 ticked skill')

  await view(page, 'Markdown')
  const markdown = field(page, 'soul.md')
  await expect(markdown).toHaveValue(/鹰眼/)
  const written = await markdown.inputValue()
  await markdown.fill(written.replace('文件', 'Magic'))
  await view(page, 'Form')
  await expect(region(page, 'Soul').getByRole('alert')).toContainText('Magic')
  await markdown.fill(written.replace('异常读数', '故障'))
  await view(page, 'Form')
  await expect(field(page, 'Duties')).toHaveValue('发现故障。')
  await expect(field(page, 'Standing instructions')).toHaveValue('## Duties\n\nNot <b>these</b>.')

  await view(page, 'Markdown')
  await markdown.fill((await markdown.inputValue()).replace('鹰眼', '猫头鹰'))
  await tab(page, 'Versions').click()
  await tab(page, 'Soul and skills').click()
  const card = page.getByRole('article', { name: 'Clerk' })
  await expect(card).not.toContainText('猫头鹰')
  await button(page, 'Save').click()
  for (const part of ['猫头鹰', '发现故障', 'No model', '1 skill']) await expect(card).toContainText(part)
  await expect(card.getByRole('img', { name: '📊' })).toBeVisible()
  await open('/agents')
  await expect(button(card, 'Edit')).toBeVisible()
  await expect(card.getByRole('list', { name: 'Keywords' })).toContainText('Files')
})

test('a new agent is written in Markdown alone', async ({ page, open }) => {
  await open('/agents/new')
  await view(page, 'Markdown')
  await field(page, 'soul.md').fill('Count the stock.')
  await button(page, 'Save').click()
  await expect(page.getByRole('main').getByRole('alert')).toContainText('name')
  await field(page, 'soul.md').fill('# Clerk\n\n## Duties\n\nCount the stock.')
  await button(page, 'Save').click()
  await expect(page.getByRole('article', { name: 'Clerk' })).toContainText('Count the stock.')
})

test('what is typed stays when the agent is changed from elsewhere', async ({ page, open, api }) => {
  const { id } = await api('POST', '/agents', { name: 'Clerk', soul: 'Count.' })
  await api('PUT', `/agents/${id}`, { name: 'Clerk', soul: 'Weigh.' })
  await open(`/agents/${id}`)
  await field(page, 'Description').fill('For the stores')
  await tab(page, 'Versions').click()
  await page.getByRole('button', { name: /^Version 1/ }).click()
  await button(page, 'Roll back to this version').click()
  await button(page.getByRole('dialog'), 'Roll back').click()
  await tab(page, 'Soul and skills').click()
  await expect(field(page, 'Standing instructions')).toHaveValue('Count.')
  await expect(field(page, 'Description')).toHaveValue('For the stores')
})

test('a conflict is fixed or saved anyway, and is not asked about twice', async ({ page, open, api }) => {
  const { id } = await api('POST', '/agents', { name: 'Clerk', skills: ['file.*'] })
  const saved = () => api('GET', `/agents/${id}`)
  await open(`/agents/${id}`)
  await field(page, 'Standing instructions').fill('You are read-only.')
  await button(page, 'Save').click()
  await expect(conflicts(page)).toContainText('“Write a file”')
  await button(conflicts(page), 'Go back and edit').click()
  expect((await saved()).soul).toBe('')
  await button(page, 'Save').click()
  await button(conflicts(page), 'Save anyway').click()
  await expect(page.getByRole('article')).toContainText('You are read-only.')
  await field(page, 'Description').fill('For the stores')
  await button(page, 'Save').click()
  await expect(page.getByRole('article')).toContainText('For the stores')

  await button(page, 'Check for conflicts').click()
  await page.getByRole('button', { name: /^Take away/ }).click()
  await button(conflicts(page), 'Close').click()
  await button(page, 'Save').click()
  await expect.poll(async () => (await saved()).skills).toContain('file.read')
  expect((await api('POST', '/agents/conflicts', { agent: id })).items).toEqual([])
})

test('a copy has the rules of its original, or is not made', async ({ page, open, api }) => {
  const { id } = await api('POST', '/agents', { name: 'Clerk', code_name: 'Owl' })
  const rule = { category: 'safety', text: 'Never write', enforce: { deny: { writes: true } }, password: PASSWORD }
  await api('POST', `/agents/${id}/rules`, rule)
  await api('POST', `/agents/${id}/rules`, { category: 'experience', text: 'Be brief', enabled: false })
  const copy = async () => (await api('GET', '/agents')).items.find(({ name }) => name === 'Clerk (copy)')
  const rulesOf = async (agent) => (await api('GET', `/agents/${agent}/files/memory.md`)).text

  await open(`/agents/new?like=${id}`)
  await field(page, 'Your password').fill('not the password')
  await button(page, 'Save').click()
  await button(conflicts(page), 'Save anyway').click()
  await expect(page.getByRole('main').getByRole('alert')).toContainText('is wrong')
  expect(await copy()).toBeUndefined()
  await field(page, 'Your password').fill(PASSWORD)
  await button(page, 'Save').click()
  await expect(page.getByRole('article', { name: 'Clerk (copy)' })).toBeVisible()
  expect(await rulesOf((await copy()).id)).toBe(await rulesOf(id))
})

test.describe('with a model', () => {
  let model
  test.beforeEach(async ({ api }) => {
    model = await startModel()
    const config = { provider: 'openai', url: model.url, model: 'scripted' }
    await api('POST', '/connections', { name: 'scripted', kind: 'model', config })
    await api('PUT', '/harness/assistant', { connection: 'scripted', short_timeout: '2m', long_timeout: '2m' })
  })
  test.afterEach(() => model.stop())

  const answer = async (reply) => (await model.asked()).end(JSON.stringify(reply))
  const propose = (other) => answer({ role: 'general', duties: '', boundaries: '', style: '', other })
  const finding = { kind: 'style', message: 'It must both chat and be brief.', fix: 'Choose one.' }

  test('the assistant’s proposals are read, and accepted or discarded', async ({ page, open, api }) => {
    const { id } = await api('POST', '/agents', { name: 'Clerk', soul: '你负责监测厂里的设备。不得删除文件。' })
    await open(`/agents/${id}`)
    const [assistant, soul] = [region(page, 'Assistant'), field(page, 'Standing instructions')]
    await button(assistant, 'Compress').click()
    await expect(assistant.getByRole('status')).toContainText('working')
    await propose('你负责监测设备。')
    await expect(assistant).toContainText('The meaning may have changed')
    await expect(assistant.getByRole('alert')).toContainText('不得删除文件')
    await expect(assistant).toContainText(/Tokens: \d+ → \d+ *\d+% fewer/)
    await button(assistant, 'Discard').click()
    await expect(soul).toHaveValue(/不得删除文件/)

    await field(page, 'How should the soul change?').fill('改为分析')
    await page.keyboard.press('Enter')
    await answer({ nonsense: true })
    await expect(assistant.getByRole('alert')).toContainText('The assistant failed')
    await button(assistant, 'Try again').click()
    await page.getByText('Role, duties and boundaries').click()
    await field(page, 'Style').fill('简洁')
    await propose('你负责分析厂里的设备。不得删除文件。')
    await expect(assistant.getByRole('deletion')).toHaveText(['监测'])
    await expect(assistant.getByRole('insertion')).toHaveText(['分析'])
    await expect(assistant).toContainText('no meaning lost')
    await button(assistant, 'Accept').click()
    await expect(soul).toHaveValue(/^你负责分析/)
    await expect(field(page, 'Style')).toHaveValue('简洁')

    await button(page, 'Save').click()
    await expect(page.getByRole('article')).toContainText('你负责分析')
    await answer({ conflicts: [finding] })
    await expect(page.getByText(finding.message)).toBeVisible()
    expect((await api('GET', `/agents/${id}/versions`)).items[0].source).toBe('assistant')
  })

  test('the assistant adds to the conflicts, and is not waited for', async ({ page, open, api }) => {
    const { id } = await api('POST', '/agents', { name: 'Clerk', skills: ['file.read', 'file.write'] })
    await open(`/agents/${id}`)
    await field(page, 'Standing instructions').fill('You are read-only.')
    await button(page, 'Save').click()
    await expect(conflicts(page).getByRole('listitem')).toHaveCount(1)
    await answer({ conflicts: [finding] })
    await expect(conflicts(page).getByRole('listitem')).toContainText(['read-only', finding.message])
    await button(conflicts(page), 'Go back and edit').click()

    await button(page, 'Save').click()
    await model.asked()
    await button(conflicts(page), 'Take away 1 skill').click()
    await button(conflicts(page), 'Save').click()
    await expect(page.getByRole('article')).toContainText('You are read-only.')
    expect((await api('GET', `/agents/${id}`)).skills).toEqual(['file.read'])
  })

  test('saving does not switch a failing assistant off', async ({ page, open, api }) => {
    const { id } = await api('POST', '/agents', { name: 'Clerk', skills: ['file.write'] })
    let checks = 0
    const isCheck = (request) => request.url().endsWith('/assistant/conflicts')
    page.on('request', (request) => isCheck(request) && checks++)
    await open(`/agents/${id}`)
    for (const soul of ['Count.', 'Weigh.', 'Measure.', 'Sort.']) {
      await field(page, 'Standing instructions').fill(soul)
      await button(page, 'Save').click()
      await expect(page.getByRole('article')).toContainText(soul)
    }
    const [asked, failed] = [await model.asked(), page.waitForEvent('requestfinished', isCheck)]
    asked.refuse(400, 'not today')
    await failed

    await field(page, 'Standing instructions').fill('You are read-only.')
    await button(page, 'Save').click()
    await button(conflicts(page), 'Have the assistant look for more').click()
    await answer({ conflicts: [finding] })
    await expect(conflicts(page)).toContainText(finding.message)
    expect(checks).toBe(2)
  })

  test('the assistant times out and switches off, and editing goes on', async ({ page, open, api }) => {
    const { id } = await api('POST', '/agents', { name: 'Clerk', soul: 'Count.' })
    await open('/harness/assistant')
    const limit = page.getByRole('group', { name: /^For a long job/ })
    await limit.getByRole('textbox').first().fill('1')
    await limit.locator('.n-base-selection').click()
    await page.locator('.n-base-select-option').getByText('seconds').click()
    await button(page, 'Save').click()
    await expect(button(page, 'Save')).toBeDisabled()

    await open(`/agents/${id}`)
    const [assistant, instruction] = [region(page, 'Assistant'), field(page, 'How should the soul change?')]
    await instruction.fill('Be strict')
    await button(assistant, 'Rewrite').click()
    await expect(assistant).toContainText('The assistant took too long')
    for (let tries = 0; tries < 3; tries++) await button(assistant, 'Try again').click()
    await expect(assistant).toContainText('The assistant is off for now')
    await expect(button(assistant, 'Rewrite')).toBeDisabled()
    await expect(instruction).toHaveValue('Be strict')
    await field(page, 'Standing instructions').fill('Count strictly.')
    await button(page, 'Save').click()
    await expect(page.getByRole('article')).toContainText('Count strictly.')
  })
})

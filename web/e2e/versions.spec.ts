import { expect, PASSWORD, test } from './support'
import { button, downloaded, region } from './support/controls'

const SAFETY = { category: 'safety', text: '不得删除合同', enforce: { deny: { skill: 'file.delete' } } }
const versions = (page) => page.getByRole('button', { name: /^Version \d/ })
const dialog = (page) => page.getByRole('dialog').last()

async function importInto(page, name, text) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(region(page, name), 'Import').click()])
  await chooser.setFiles({ name, mimeType: 'text/markdown', buffer: Buffer.from(text) })
}

test('versions are compared, rolled back and pruned', async ({ page, open, api }) => {
  const { id } = await api('POST', '/agents', { name: 'Clerk', soul: '负责清点库存。' })
  await api('PUT', `/agents/${id}`, { name: 'Clerk', soul: '负责核对库存。' })
  await api('POST', `/agents/${id}/rules`, { ...SAFETY, password: PASSWORD })
  await open(`/agents/${id}?tab=versions`)
  await expect(versions(page).filter({ hasText: 'Safety change' })).toHaveText([/^Version 3/])
  await expect(region(page, 'Rules').getByRole('insertion')).toContainText([SAFETY.text])
  await expect(region(page, 'Version 3').getByRole('deletion')).toHaveCount(0)
  await page.getByRole('group', { name: 'Compared with' }).locator('.n-base-selection').click()
  await page.locator('.n-base-select-option').getByText('Version 1').click()
  await expect(region(page, 'Version 3').getByRole('deletion')).toHaveText(['清点'])

  await versions(page).last().click()
  await button(page, 'Roll back to this version').click()
  await button(dialog(page), 'Roll back').click()
  await expect(region(page, 'Version 4').getByRole('alert')).toContainText(SAFETY.text)
  await expect(page.getByRole('article')).toContainText('负责清点库存')

  for (let rounds = 1; rounds <= 8; rounds++) await api('PUT', `/agents/${id}`, { name: 'Clerk', rounds })
  await page.reload()
  await expect(versions(page)).toHaveCount(12)
  await button(page, 'Delete old versions').click()
  await button(dialog(page), 'Delete').click()
  await expect(versions(page)).toHaveCount(10)

  await open('/agents')
  await button(page.getByRole('article', { name: 'Clerk' }), 'Delete').click()
  await button(dialog(page), 'Delete').click()
  await dialog(page).getByRole('textbox', { name: 'Your password' }).fill(PASSWORD)
  await button(dialog(page), 'Delete').click()
  await expect(page.getByRole('article', { name: 'Clerk' })).toBeHidden()
})

test('memory.md is edited and imported, but never loses a safety rule', async ({ page, open, api }) => {
  const { id } = await api('POST', '/agents', { name: 'Clerk' })
  await api('POST', `/agents/${id}/rules`, { ...SAFETY, password: PASSWORD })
  await open(`/agents/${id}?tab=files`)
  const [file, box] = [region(page, 'memory.md'), dialog(page).getByRole('textbox', { name: 'memory.md' })]
  const text = await downloaded(page, button(file, 'Export'))
  const withAdvice = `${text}\n## Experience\n\n- 先查昨天的报表\n`

  await button(file, 'Edit').click()
  await box.fill(withAdvice.replace('file.delete', 'file.move'))
  await button(dialog(page), 'Save').click()
  await expect(dialog(page).getByRole('alert')).toContainText(SAFETY.text)
  await expect(box).toHaveValue(/先查昨天的报表/)
  await box.fill(withAdvice)
  await api('POST', `/agents/${id}/rules`, { category: 'experience', text: '周一的数据常常迟到' })
  await button(dialog(page), 'Save').click()
  await expect(dialog(page).getByRole('alert')).toContainText('Someone else')
  await expect(dialog(page).getByRole('deletion').first()).toContainText('周一')
  await button(dialog(page), 'Save').click()
  await expect(file).toContainText('先查昨天的报表')

  await importInto(page, 'memory.md', `${withAdvice}\n## Safety\n\n- 不得泄露工资\n`)
  await expect(dialog(page).getByRole('insertion').filter({ hasText: '不得泄露工资' })).toBeVisible()
  await button(dialog(page), 'Save').click()
  await dialog(page).getByRole('textbox', { name: 'Your password' }).fill(PASSWORD)
  await button(dialog(page), 'Save').click()
  await expect(file).toContainText('不得泄露工资')
})

test.describe('a member', () => {
  test.use({ role: 'member' })

  test('imports and exports soul.md, and cannot prune', async ({ page, open, api }) => {
    const { id } = await api('POST', '/agents', { name: 'Clerk', soul: 'Count.' })
    await open(`/agents/${id}?tab=files`)
    await importInto(page, 'soul.md', '# Archivist\r\n\r\n## Duties\r\n\r\nFile the contracts.\r\n')
    await button(dialog(page), 'Save').click()
    await expect(page.getByRole('article', { name: 'Archivist' })).toContainText('File the contracts.')
    expect(await downloaded(page, button(region(page, 'soul.md'), 'Export'))).toContain('File the contracts.')
    await page.getByRole('link', { name: 'Versions' }).click()
    await expect(versions(page)).toHaveCount(2)
    await expect(button(page, 'Delete old versions')).toBeHidden()
  })
})

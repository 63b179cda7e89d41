import { expect, test } from './support'
import { button, downloaded, region } from './support/controls'

const textbox = (within, name) => within.getByRole('textbox', { name, exact: true })
const SKILL_MD = '---\nname: rates\ndescription: 查询汇率\nrequires: {env: [RATES_KEY]}\n---\nRun scripts/go.sh\n'

async function upload(page, text) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, /^Upload a zip/).click()])
  await chooser.setFiles({ name: 'SKILL.md', mimeType: 'text/markdown', buffer: Buffer.from(text) })
}

test.use({ role: 'member' })

test('a pack is uploaded, given its key and a script, and run as a step', async ({ page, open }) => {
  await open('/packs')
  await upload(page, 'no front matter')
  await expect(page.getByText(/between two lines of ---/)).toBeVisible()
  await upload(page, SKILL_MD)
  await expect(region(page, 'Requirements')).toContainText('Choose a key for RATES_KEY')

  await button(page, 'New connection').click()
  await textbox(page.getByRole('dialog'), 'Name').fill('rates key')
  await page.getByRole('dialog').locator('[type=password]').fill('a-long-secret')
  await button(page.getByRole('dialog'), 'Save').click()
  await expect(region(page, 'rates').getByText('Available', { exact: true })).toBeVisible()

  await button(page, 'New file').click()
  await textbox(page, 'Path').fill('scripts/go.sh')
  await button(page, 'Add').click()
  await textbox(page, 'scripts/go.sh').fill('echo "a key of ${#RATES_KEY} letters"')
  await button(region(page, 'Files'), 'Save').click()
  await expect(region(page, 'rates')).toContainText('Version 2')

  await open('/tasks/new')
  await button(page, /^Run a skill pack.s script/).click()
  for (const [field, choice] of [
    ['Skill pack', 'rates'],
    ['Script', 'scripts/go.sh'],
  ]) {
    await page.getByRole('group', { name: field, exact: true }).locator('.n-base-selection').click()
    await page.locator('.n-base-select-option', { hasText: choice }).click()
  }
  await button(page, 'Test this step').click()
  await button(page.getByRole('dialog'), 'Run it').click()
  await expect(page.getByText('a key of 13 letters').first()).toBeVisible()
})

test('a pack is written, edited, restored and exported', async ({ page, open, api }) => {
  await open('/packs')
  await button(page, 'New pack').click()
  await textbox(page, 'Name').fill('周报')
  await textbox(page, 'What it is for').fill('Use when: asked for "the report"')
  await textbox(page, 'Instructions').fill('First words')
  await button(page, 'Save').click()
  const editor = textbox(region(page, 'Files'), 'SKILL.md')
  await expect(editor).toHaveValue(/First words/)
  const text = await editor.inputValue()

  await editor.fill('broken')
  await button(region(page, 'Files'), 'Save').click()
  await expect(region(page, 'Files')).toContainText('between two lines of ---')
  await editor.fill(text.replace('First', 'Second'))
  await api('PATCH', page.url().split('#')[1], { files: { 'theirs.md': 'Theirs' } })
  await button(region(page, 'Files'), 'Save').click()
  await expect(region(page, 'Files')).toContainText('Someone else has just saved')
  await button(region(page, 'Files'), 'Save').click()
  await expect(region(page, '周报')).toContainText('Version 3')
  await expect(editor).toHaveValue(/Second words/)

  await button(page, 'Versions').click()
  await button(page, /^Version 1/).click()
  await button(page, 'Restore as a new version').click()
  await expect(editor).toHaveValue(text)
  expect(await downloaded(page, button(region(page, '周报'), 'Export'))).toContain('周报/SKILL.md')
})

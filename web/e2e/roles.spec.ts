import { button, csv, downloaded, region, upload } from './support/controls'
import { expect, item, option, tab, task, teamOf, test, within } from './support/teams'

const CHANGES =
  /^(New|Add|Edit|Delete|Remove|Save|Start|Stop|Run now|Resume|Upload|Import|Paste|Rename|Move|Archive|Forget|Publish|Duplicate|Test|Chat|Ask|Change|Acknowledge|Assign|Roll back|Rebuild|Invite|Hand over|Open a terminal)\b/
/** A tool's card, such as "Delete files", only opens its description. */
const TOOL = / (No|\d+) agents?$/

/** One of everything, and the pages that show it. */
async function furnish(team) {
  const made = await team.api(
    'POST',
    '/tasks',
    task('Round', { steps: [{ id: 'read', skill: 'file.read', with: { path: 'absent' } }] }),
  )
  await team.api('POST', `/tasks/${made.id}/runs`, {})
  const agent = await team.api('POST', '/agents', { name: 'Clerk' })
  await team.api('POST', `/agents/${agent.id}/rules`, { text: 'Answer briefly.', category: 'execution' })
  const collection = await team.api('POST', '/knowledge', { name: 'Manuals' })
  const pack = await team.api('POST', '/packs', {
    files: { 'SKILL.md': '---\nname: tidy\ndescription: Tidies.\n---\nTidy up.' },
  })
  await team.api('PUT', '/files/content?path=list.csv', 'a\n1\n')
  await team.api('POST', '/connections', {
    name: 'records',
    kind: 'http',
    config: { base_url: 'http://127.0.0.1:9' },
  })
  return [
    ...[
      '/',
      '/tasks',
      `/tasks/${made.id}`,
      '/alerts',
      '/agents',
      '/agents/rules',
      '/knowledge',
      `/knowledge/${collection.id}`,
    ],
    ...['settings', 'rules', 'versions', 'files'].map((tab) => `/agents/${agent.id}?tab=${tab}`),
    ...['context', 'search', 'memory', 'progress', 'guard', 'checker', 'experience', 'assistant'].map(
      (tab) => `/harness/${tab}`,
    ),
    ...[
      '/memory',
      '/memory?shared=true',
      '/experience',
      '/experience?tab=notes',
      '/models',
      '/tools',
      '/packs',
      `/packs/${pack.id}`,
      '/mcp',
    ],
    ...['connections', 'hosts', 'files'].map((name) => `/configuration/${name}`),
    ...['overview', 'usage', 'subTeams', 'idle', 'log', 'settings'].map((tab) => `/teams/${team.id}?tab=${tab}`),
  ]
}

async function changesOffered({ page, open, settled }, path, team) {
  await open(path, team)
  await settled()
  await expect(page.getByRole('main')).toHaveText(/\S/)
  await expect(page.getByRole('status', { name: 'Loading' })).toHaveCount(0)
  const tree = await page.getByRole('main').ariaSnapshot()
  const names = [...tree.matchAll(/(?:button|link) "([^"]*)"/g)].map(([, name]) => name)
  return names.filter((name) => CHANGES.test(name) && !TOOL.test(name))
}

test('a viewer is offered no change on any page, and no page makes a request that is refused', async ({ person }) => {
  const [lead, vi] = [await person('Lead'), await person('Vi')]
  const team = await teamOf(lead, { viewer: vi })
  const pages = await furnish(team)
  for (const path of pages) expect.soft(await changesOffered(vi, path, team), path).toEqual([])
  await expect(vi.page.getByText('View only')).toBeVisible()
  await vi.open('/tasks', team)
  await button(item(vi.page, 'Round'), 'Definition').click()
  await expect(vi.page.getByRole('dialog')).toContainText('skill: file.read')
  await vi.open('/tasks/new', team)
  await expect(vi.page.getByText('Your role in this team does not allow this page')).toBeVisible()
  expect(vi.refused).toEqual([])

  await lead.api('PATCH', `/teams/${team.id}/members/${vi.id}`, { role: 'editor' })
  await expect(button(vi.page, 'Save')).toBeVisible()
  for (const path of pages) await changesOffered(vi, path, team)
  expect(await changesOffered(vi, '/configuration/connections', team)).toEqual(['Import an API', 'Test connection'])
  expect(await changesOffered(vi, '/harness/guard', team)).toEqual([])
  await expect(vi.page.getByText('Only the team’s admins can change this.')).toBeVisible()
  await expect(vi.page.getByRole('main').locator('input:enabled, textarea:enabled')).toHaveCount(0)
  expect(vi.refused).toEqual([])
})

test('an editor can run a critical task, but is offered no way to change it', async ({ person }) => {
  const [lead, ed] = [await person('Lead'), await person('Ed')]
  const team = await teamOf(lead, { editor: ed })
  const { id } = await team.api('POST', '/tasks', task('Payroll'))
  await Promise.all([lead.open(`/tasks/${id}`, team), ed.open(`/tasks/${id}`, team)])
  await expect(button(ed.page, 'Edit')).toBeVisible()
  await expect(ed.page.getByRole('switch', { name: 'Critical' })).toBeHidden()
  await lead.page.getByRole('switch', { name: 'Critical' }).click()
  await expect(ed.page.getByText('Critical', { exact: true })).toBeVisible()
  expect(await changesOffered(ed, `/tasks/${id}`, team)).toEqual(['Publish', 'Run now'])
  await ed.open(`/tasks/${id}/edit`, team)
  await expect(ed.page.getByText('Only the team’s admins can change this.')).toBeVisible()
  await expect(button(ed.page, 'Save')).toBeHidden()
})

test('an auditor sees the audit log alone, and nothing that the frame asks for is refused', async ({ person }) => {
  const auditor = await person('Auditor', { role: 'auditor' })
  await auditor.open('/tasks')
  await expect(auditor.page.getByRole('heading', { name: 'Audit log', level: 1 })).toBeVisible()
  await expect(auditor.page.getByRole('row').nth(1)).toBeVisible()
  await expect(auditor.page.getByRole('navigation').first().getByRole('listitem')).toHaveText(['Audit'])
  expect(auditor.refused).toEqual([])
})

test('a download from a team with a level waits for its release', async ({ person }) => {
  const cleared = { clearance: 'secret' }
  const [lead, ed] = [await person('Lead', cleared), await person('Ed', cleared)]
  const team = await teamOf(lead, { editor: ed }, { level: 'confidential' })
  await Promise.all([lead.open('/'), ed.open('/configuration/files', team)])
  await expect(ed.page.getByRole('banner')).toContainText('Confidential')
  await upload(ed.page, csv('名单.csv', 'name\nnorth\n'))
  const download = button(ed.page.getByRole('row', { name: '名单.csv' }), 'Download')
  await download.click()
  await expect(ed.page.getByText('The admins have been asked')).toBeVisible()

  await lead.page.getByRole('button', { name: 'Notifications, 1 unread' }).click()
  await region(lead.page, 'Notifications').getByText(team.name).click()
  await button(lead.page, 'Review').click()
  await expect(lead.page.getByRole('dialog')).toContainText('名单.csv')
  await button(lead.page, 'Approve').click()
  await expect(ed.page.getByText('release was approved')).toBeVisible()
  expect(await downloaded(ed.page, download)).toBe('name\nnorth\n')

  await lead.open(`/teams/${team.id}?tab=settings`)
  await lead.page.getByText('Internal', { exact: true }).click()
  await button(lead.page, 'Save').click()
  await button(lead.page, 'Review it now').click()
  await button(lead.page, 'Approve').click()
  await button(lead.page, 'Save').click()
  await expect(ed.page.getByRole('banner')).toContainText('Internal')
})

test('a server’s admin clears a user, grants a team addresses, and disables its last admin', async ({ person }) => {
  const [root, lead, ed] = [await person('Root', { role: 'admin' }), await person('Lead'), await person('Ed')]
  const team = await teamOf(lead, { editor: ed })
  const { id } = await team.api('POST', '/tasks', task('Ours'))
  await lead.api('POST', '/tasks', task('Theirs'))
  const { page } = root
  const row = (name) => page.getByRole('row', { name })

  await root.open('/teams')
  await tab(page, 'All on this server').click()
  await expect(row(team.name)).toContainText('Not a member')
  await button(row(team.name), 'Internal addresses').click()
  await page.getByRole('textbox', { name: 'Addresses' }).fill('10.2.0.0/16\nrecords.example')
  await button(page, 'Save').click()
  await expect(page.getByRole('dialog')).toBeHidden()
  expect((await root.api('GET', `/teams/${team.id}/reach`)).hosts).toEqual(['10.2.0.0/16', 'records.example'])

  await root.open('/configuration/users')
  await button(row(ed.username), 'Edit').click()
  await page.getByRole('group', { name: 'Clearance' }).getByText('Secret', { exact: true }).click()
  await button(page, 'Save').click()
  await expect(row(ed.username)).toContainText('Secret')

  await button(row(lead.username), 'Disable').click()
  const dialog = page.getByRole('dialog')
  await button(dialog, 'Disable').click()
  await expect(dialog.getByRole('alert')).toContainText('last admin')
  await dialog.getByRole('textbox', { name: 'Successor' }).fill(ed.username)
  await option(page, ed.username).click()
  await dialog.getByText('Hand over their private space too').click()
  await button(dialog, 'Disable').click()
  await expect(dialog).toBeHidden()
  expect((await within(team, ed)('GET', `/tasks/${id}`)).runs_as).toBe(ed.id)
  await ed.open('/teams')
  await ed.page.getByRole('article', { name: 'Lead' }).getByRole('link', { name: 'Work in this team' }).click()
  await ed.page.getByRole('link', { name: 'Tasks', exact: true }).click()
  await expect(item(ed.page, 'Theirs')).toBeVisible()
})

import { button, region } from './support/controls'
import { expect, item, option, tab, task, teamOf, test, within } from './support/teams'

test('a team is made, a colleague accepts an invitation, and both see presence, the board and runs live', async ({
  person,
}) => {
  const [lead, ed] = [await person('Lead'), await person('Ed')]
  await lead.open('/teams')
  await button(lead.page, 'New team').click()
  await lead.page.getByRole('textbox', { name: 'Name' }).fill('Night shift')
  await button(lead.page, 'Create').click()
  await expect(region(lead.page, 'Night shift')).toContainText('My role: Admin')
  const team = { id: lead.page.url().split('/').at(-1) }
  await expect(region(lead.page, 'Night shift')).toContainText(team.id)

  await ed.open('/')
  await button(lead.page, 'Invite').click()
  await button(lead.page, 'Send the invitation').click()
  await expect(lead.page.getByRole('alert')).toHaveText('Choose someone from the list.')
  await lead.page.getByRole('textbox', { name: 'Who' }).fill(ed.username)
  await option(lead.page, ed.username).click()
  await button(lead.page, 'Send the invitation').click()
  const invited = lead.page.getByRole('list', { name: 'Invited, not yet answered' })
  await expect(invited).toContainText('Ed')

  await ed.page.getByRole('button', { name: 'Notifications, 1 unread' }).click()
  await region(ed.page, 'Notifications').getByText('Night shift').click()
  await button(region(ed.page, 'Invitation to “Night shift”'), 'Accept').click()
  await expect(region(ed.page, 'Night shift')).toContainText('My role: Editor')
  await expect(button(ed.page, 'Invite')).toBeHidden()
  await expect(item(lead.page, 'Ed').getByRole('img', { name: 'Online' })).toBeVisible()
  await expect(invited).toBeHidden()
  await expect(lead.page.getByRole('group', { name: 'Members' })).toContainText('2')

  const said = '<b>Pump 3</b> is **loud** 三号泵'
  await ed.page.getByRole('textbox', { name: 'Write to the team' }).fill(said)
  await ed.page.keyboard.press('Enter')
  await expect(region(lead.page, 'Discussion').getByRole('article')).toContainText(said)
  await expect(ed.page.getByRole('textbox', { name: 'Write to the team' })).toHaveValue('')
  await button(region(lead.page, 'Discussion'), 'Delete').click()
  await button(lead.page.getByRole('dialog'), 'Delete').click()
  await expect(region(ed.page, 'Discussion')).toContainText('Nobody has written yet')

  const inside = within(team, ed)
  const { id } = await inside(
    'POST',
    '/tasks',
    task('Round', { steps: [{ id: 'rest', skill: 'flow.sleep', with: { duration: '1h' } }] }),
  )
  const run = await inside('POST', `/tasks/${id}/runs`, {})
  await expect(region(lead.page, 'Latest runs')).toContainText('Waiting')
  await expect(region(lead.page, 'Operation log')).toContainText('Round')
  await inside('POST', `/runs/${run.id}/cancel`)
  await expect(region(lead.page, 'Latest runs')).toContainText('Cancelled')

  await region(lead.page, 'Latest runs').getByRole('link', { name: 'Round' }).click()
  await expect(button(lead.page, 'Space: Night shift')).toBeVisible()
  await expect(lead.page.getByRole('heading', { name: 'Round' })).toBeVisible()
})

test('each tab has its own space, which outlasts a reload and is not left with unsaved work', async ({
  person,
  server,
}) => {
  const lead = await person('Lead')
  const team = await teamOf(lead)
  await Promise.all([lead.api('POST', '/tasks', task('Mine')), team.api('POST', '/tasks', task('Ours'))])
  const { page } = lead
  await lead.open('/tasks')
  await button(page, 'Space: My space').click()
  await page.getByRole('link', { name: team.name }).click()
  await expect(item(page, 'Ours')).toBeVisible()
  await expect(item(page, 'Mine')).toBeHidden()

  const other = await page.context().newPage()
  await other.goto(`${server.url}#/tasks`)
  await expect(item(other, 'Mine')).toBeVisible()
  await page.reload()
  await item(page, 'Ours').getByRole('link', { name: 'Edit' }).click()
  await page.getByRole('textbox', { name: 'Name' }).first().fill('Half typed')
  await button(page, `Space: ${team.name}`).click()
  const [question] = await Promise.all([
    page.waitForEvent('dialog').then((dialog) => dialog.dismiss().then(() => dialog.type())),
    page.getByRole('link', { name: 'My space' }).click({ noWaitAfter: true }),
  ])
  expect(question).toBe('beforeunload')
  await expect(page.getByRole('textbox', { name: 'Name' }).first()).toHaveValue('Half typed')
})

test('removal ends the open pages of a member, and a successor takes their tasks', async ({ person }) => {
  const [lead, ed, vi] = [await person('Lead'), await person('Ed'), await person('Vi')]
  const team = await teamOf(lead, { editor: ed, viewer: vi })
  const { id } = await within(team, ed)('POST', '/tasks', task('Handed'))
  await lead.open(`/teams/${team.id}`)
  await expect(item(lead.page, 'Vi').getByRole('img', { name: 'Offline' })).toBeVisible()
  await Promise.all([ed.open(`/tasks/${id}`, team), vi.open(`/teams/${team.id}`)])
  await expect(item(lead.page, 'Vi').getByRole('img', { name: 'Online' })).toBeVisible()
  await expect(ed.page.getByRole('heading', { name: 'Handed' })).toBeVisible()
  await expect(item(vi.page, 'Ed')).toBeVisible()

  async function choose(name, action) {
    await button(item(lead.page, name), 'Change the role, or remove').click()
    await lead.page.getByRole('menuitem', { name: action }).click()
  }
  await choose('Lead', 'Make an editor')
  await button(lead.page, 'Give it up').click()
  await expect(lead.page.getByText('is the last admin')).toBeVisible()

  await choose('Ed', 'Remove from the team')
  await lead.page.getByRole('group', { name: 'Who takes over 1 task' }).locator('.n-base-selection').click()
  await option(lead.page, lead.username).click()
  await button(lead.page, 'Remove').click()
  await expect(ed.page.getByText(`You no longer have access to “${team.name}”`)).toBeVisible()
  await expect(button(ed.page, 'Space: My space')).toBeVisible()
  await expect(item(vi.page, 'Ed')).toBeHidden()
  expect((await team.api('GET', `/tasks/${id}`)).runs_as).toBe(lead.id)

  await choose('Vi', 'Remove from the team')
  await button(lead.page, 'Remove').click()
  await expect(vi.page.getByText(`You no longer have access to “${team.name}”`)).toBeVisible()
  await expect(vi.page.getByText('You are in no team yet')).toBeVisible()
  await vi.open(`/tasks/${id}`, team)
  await expect(vi.page.getByText('That link is to a team that you are not in')).toBeVisible()
})

test('a shared template is applied to a viewer’s own space, and unshared', async ({ person }) => {
  const [lead, vi] = [await person('Lead'), await person('Vi')]
  const team = await teamOf(lead, { viewer: vi })
  await Promise.all([lead.open(`/teams/${team.id}`), vi.open(`/teams/${team.id}`, team)])
  await expect(region(vi.page, 'Shared templates')).toContainText('No template is shared yet')
  const { id } = await lead.api('POST', '/tasks', task('Tally'))
  await lead.api('POST', `/tasks/${id}/publish`, { name: 'Tally', category: 'Figures', team: team.id })

  await button(item(vi.page, 'Tally'), 'Apply to me').click()
  await expect(button(vi.page, 'Unshare')).toBeHidden()
  await vi.page.getByRole('dialog').getByRole('button', { name: 'Import' }).click()
  await expect(button(vi.page, 'Space: My space')).toBeVisible()
  expect((await vi.api('GET', '/tasks')).items).toMatchObject([{ name: 'Tally', state: 'stopped' }])

  await expect(item(lead.page, 'Tally')).toContainText('1 use')
  await button(item(lead.page, 'Tally'), 'Unshare').click()
  await button(lead.page.getByRole('dialog'), 'Unshare').click()
  await expect(lead.page.getByRole('group', { name: 'Shared templates' })).toContainText('0')
})

test('an admin archives what is idle, hands over tasks, adds a sub-team and deletes it', async ({ person }) => {
  const [lead, ed] = [await person('Lead'), await person('Ed')]
  const team = await teamOf(lead, { editor: ed })
  await team.api('POST', '/tasks', task('Forgotten'))
  const { page } = lead
  // The server's clock cannot be moved from here.
  await page.route('**/idle?*', (route) => route.continue({ url: route.request().url().replace('days=30', 'days=0') }))
  await lead.open(`/teams/${team.id}?tab=idle`, team)
  await button(page.getByRole('row', { name: 'Forgotten' }), 'Archive').click()
  await expect(page.getByText('Nothing has been idle')).toBeVisible()
  await lead.open('/tasks', team)
  await button(page, 'Archived').click()
  await button(item(page, 'Forgotten'), 'More').click()
  await page.getByRole('menuitem', { name: 'Unarchive' }).click()
  await page.getByRole('radiogroup').getByText('All').click()
  await expect(item(page, 'Forgotten')).toContainText('Stopped')

  await lead.open(`/teams/${team.id}?tab=settings`, team)
  await button(page, 'Hand over tasks').click()
  for (const [label, choice] of [
    ['Whose tasks', 'Lead · 1 task'],
    ['Who takes them', ed.username],
  ]) {
    await page.getByRole('group', { name: label }).locator('.n-base-selection').click()
    await option(page, choice).click()
  }
  await button(page, 'Hand over').click()
  await expect(page.getByText('1 task handed over')).toBeVisible()
  await page.getByRole('textbox', { name: 'Name' }).fill(`${team.name} north`)
  await button(page, 'Save').click()
  await expect(button(page, `Space: ${team.name} north`)).toBeVisible()

  await tab(page, 'Sub-teams').click()
  await button(page, 'New sub-team').click()
  await page.getByRole('textbox', { name: 'Name' }).fill('Bay 2')
  await button(page, 'Create').click()
  await expect(region(page, 'Bay 2')).toContainText(`Sub-team of ${team.name} north`)
  await tab(page, 'Settings').click()
  await button(page, 'Delete the team').click()
  await button(page, 'Delete').click()
  await expect(page.getByRole('alert')).toHaveText('That is not the team’s name.')
  await page.getByRole('textbox', { name: 'Type the team’s name' }).fill('Bay 2')
  await button(page, 'Delete').click()
  await expect(page.getByRole('article')).toHaveText([/north/])
})

test('a failure in one team is announced in another space, and opens in its own', async ({ person }) => {
  const lead = await person('Lead')
  const team = await teamOf(lead)
  const steps = [{ id: 'read', skill: 'file.read', with: { path: 'absent.txt' } }]
  const { id } = await team.api('POST', '/tasks', task('Doomed', { steps }))
  const firstLook = lead.page.waitForResponse((response) => /notifications.*space=/.test(response.url()))
  await lead.open('/')
  await firstLook
  await team.api('POST', `/tasks/${id}/runs`, {})
  await expect(lead.page.getByText(`${team.name} · Doomed · Failed`)).toBeVisible()
  await button(lead.page, 'View').click()
  await expect(button(lead.page, `Space: ${team.name}`)).toBeVisible()
  await expect(lead.page.getByRole('heading', { name: 'Doomed' })).toBeVisible()
  await expect(button(lead.page, 'Notifications')).toBeVisible()
})

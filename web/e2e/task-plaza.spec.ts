import { button, downloaded, node, piece, region, stepPanel } from './support/controls'
import { box, card, choose, confirmPublishing, dialog, expect, group, test } from './support/plaza'

const TOKEN = 'sk-proj-Zq81hT0xW4mN7vB2cK9dL5pR3sY6'

const greeting = { id: 'greet', skill: 'data.set', with: { value: 'hello' } }
const writing = { id: 'write', skill: 'file.write', with: { path: 'greeting.txt', content: 'hello' } }
const list = (within, name) => within.getByRole('list', { name, exact: true })

async function published(author, name, more = {}) {
  const task = await author.api('POST', '/tasks', { name, steps: [greeting] })
  const listing = await author.api('POST', `/tasks/${task.id}/publish`, { name, category: 'Trials', ...more })
  return { task, listing }
}

async function runNow(page) {
  await button(page, 'Run now').click()
  await button(dialog(page), 'Run').click()
}

test('one user publishes, and another finds, imports, binds and runs', async ({ page, open, api, author }) => {
  await author.api('POST', '/connections', { name: 'Plant seven', kind: 'sql', config: { url: 'sqlite:seven.db' } })
  const sql = 'select count(*) as faults from pumps where broken'
  const content = `Broken: {{ steps.count.output.rows[0].faults }}, at Hangar Zeta. Key ${TOKEN}`
  await author.api('POST', '/tasks', {
    name: 'Pump census',
    triggers: [{ schedule: '30 8 * * *' }],
    steps: [
      { id: 'count', skill: 'sql.query', with: { connection: 'Plant seven', sql } },
      { id: 'write', skill: 'file.write', with: { path: 'census.txt', content } },
    ],
  })

  await test.step('publish', async () => {
    const { page } = author
    await author.open('/tasks')
    await button(page.getByRole('listitem', { name: 'Pump census' }), 'Publish').click()
    await box(dialog(page), 'Description').fill('Counts the broken pumps.')
    await button(dialog(page), 'Next').click()
    await expect(group(dialog(page), 'Category')).toContainText('Fill this in.')
    await choose(page, 'Category', 'Pump rooms')
    await button(dialog(page), 'Next').click()

    const removed = list(dialog(page), 'Taken out')
    await expect(removed).toContainText(/Query a database › Database\s*Your connection/)
    await expect(removed).toContainText(/Write a file › Content\s*It looks like a pasted token/)
    await dialog(page).getByText('The whole template, word for word').click()
    const whole = region(dialog(page), 'The whole template, word for word')
    await expect(whole).toContainText('Hangar Zeta')
    await group(dialog(page), 'Take out more').locator('.n-base-selection').click()
    await page.keyboard.type('Hangar Zeta')
    await page.keyboard.press('Enter')
    await expect(removed).toContainText('You marked it as private.')
    await expect(whole).not.toContainText(new RegExp(`Hangar Zeta|Plant seven|${TOKEN}`))
    await box(dialog(page), 'Database').fill('The one with a table of pumps')
    await button(dialog(page), 'Publish').click()
    await expect(page).toHaveURL(/plaza\/tasks\/\w+/)
    await expect(card(page, 'Pump census')).toContainText('0 uses')
  })

  await test.step('find', async () => {
    await open('/')
    await page.getByRole('link', { name: 'Browse the task plaza' }).click()
    await expect(page.getByRole('article').nth(5)).toBeVisible()
    await page.getByRole('search').getByRole('textbox').first().fill('broken pumps')
    await expect(page.getByRole('article')).toHaveText([new RegExp(`Pump census.*${author.username} · Pump rooms`)])
  })

  await test.step('import', async () => {
    await button(card(page, 'Pump census'), 'Import as my task').click()
    await expect(list(dialog(page), 'What it will touch').getByRole('listitem')).toHaveText([
      'Writes or changes “census.txt” in your space’s files',
      'Reads data through your connection “Database”',
    ])
    await button(dialog(page), 'Import').click()
    await expect(dialog(page)).toContainText('0 of 3 filled')
    await button(dialog(page), 'Cancel').click()
    await expect(page.getByRole('main')).toContainText('Stopped')
    await expect(page.getByText('3 blanks must be filled before it can run')).toBeVisible()
  })

  await test.step('bind', async () => {
    await button(page, 'Fill in').click()
    await expect(group(dialog(page), 'Database')).toContainText('The one with a table of pumps')
    await button(dialog(page), 'New connection').click()
    await box(dialog(page), 'Name').fill('My pumps')
    await box(dialog(page), 'Database address').fill('sqlite:mine.db')
    await button(dialog(page), 'Save').click()
    await expect(page.getByRole('dialog')).toHaveCount(1)

    const sql = 'create table pumps (broken); insert into pumps values (1), (0), (1)'
    const steps = [{ id: 'make', skill: 'sql.execute', with: { connection: 'My pumps', sql } }]
    await api('POST', `/tasks/${(await api('POST', '/tasks', { name: 'Fill', steps })).id}/runs?wait=60`)
    await button(dialog(page), 'Test connection').click()
    await expect(group(dialog(page), 'Database')).toContainText('Connected')
    await box(dialog(page), 'Value').fill('二号泵房')
    await box(dialog(page), 'Token or password').fill('none')
    await button(dialog(page), 'Save').click()
    await expect(page.getByText('It is ready.')).toBeVisible()
    await expect(button(page, 'Fill in')).toBeHidden()
  })

  await test.step('run', async () => {
    await runNow(page)
    await expect(region(page, 'This run')).toContainText('2 of 2 steps done')
    await region(page, 'Steps').getByText('Write a file').click()
    const report = await downloaded(page, page.getByRole('link', { name: 'Download census.txt' }))
    expect(report).toBe('Broken: 2, at 二号泵房. Key none')
  })

  await test.step('rate it, and tell its author', async () => {
    await page.getByRole('main').getByRole('link', { name: 'Pump census' }).click()
    await button(page, '4 stars').click()
    await box(page, 'Feedback to its author').fill('Please add <b>valves</b>.')
    await button(page, 'Send').click()
    await expect(card(page, 'Pump census')).toContainText(/1 use\s*4\.0 \(1\)/)
    await expect(button(page, 'Withdraw')).toBeHidden()
    await open('/plaza/tasks')
    for (const pick of ['Popular', 'Well rated']) await expect(region(page, pick)).toContainText('Pump census')
    await author.page.reload()
    await expect(region(author.page, 'Rating and feedback')).toContainText('Please add <b>valves</b>.')
    await expect(list(author.page, 'History').getByRole('listitem')).toHaveText([/Someone imported/, /You published/])
  })
})

test('an update with new rights waits for consent, and a withdrawal leaves imports working', async ({
  page,
  open,
  api,
  author,
}) => {
  const { task, listing } = await published(author, 'Morning greeting')
  const mine = await api('POST', `/templates/${listing.id}/import`, {})
  await author.api('PUT', `/tasks/${task.id}`, { name: task.name, steps: [greeting, writing] })

  await author.open(`/tasks/${task.id}`)
  await button(author.page, 'Publish').click()
  await expect(group(dialog(author.page), 'Publish to')).toContainText('“Morning greeting”, as its version 2')
  await box(dialog(author.page), 'What has changed').fill('It now writes a file.')
  await dialog(author.page).getByRole('checkbox', { name: 'Keep the earlier versions' }).click()
  await confirmPublishing(author.page)
  await expect(region(author.page, 'Versions').getByRole('listitem')).toHaveText([/Version 2.*It now writes a file/])

  await open(`/tasks/${mine.id}`)
  await expect(page.getByText('Version 2 of its template is out. It asks for new rights.')).toBeVisible()
  await button(page, 'Review the update').click()
  await expect(dialog(page)).toContainText('It now writes a file.')
  await expect(list(dialog(page), 'What it will newly touch')).toHaveText(/^Writes or changes “greeting.txt”/)
  await button(dialog(page), 'Update').click()
  await expect(dialog(page)).toContainText('Tick this to update')
  expect((await api('GET', `/tasks/${mine.id}`)).steps).toHaveLength(1)
  await dialog(page).getByRole('checkbox', { name: 'I agree to these new rights' }).click()
  await button(dialog(page), 'Update').click()
  await expect(button(page, 'Review the update')).toBeHidden()

  await button(author.page, 'Withdraw').click()
  await button(dialog(author.page), 'Withdraw').click()
  await expect(button(author.page, 'Offer it again')).toBeVisible()
  await runNow(page)
  await expect(region(page, 'This run')).toContainText('2 of 2 steps done')
  await open('/plaza/tasks?q=Morning greeting')
  await expect(page.getByText('Nothing matches your search')).toBeVisible()
  await author.open('/plaza/tasks?tab=mine')
  await expect(card(author.page, 'Morning greeting')).toContainText('Withdrawn')
})

test('a text that was taken out stays out of the next version, until its author says otherwise', async ({ author }) => {
  const { task } = await published(author, 'Quiet greeting', { remove: ['hello'] })
  const { page } = author
  await author.open(`/tasks/${task.id}`)
  await button(page, 'Publish').click()
  await expect(group(dialog(page), 'Publish to')).toContainText('as its version 2')
  await button(dialog(page), 'Next').click()
  await expect(list(dialog(page), 'Taken out')).toContainText('You marked it as private.')
  await dialog(page).getByRole('checkbox', { name: 'Share the texts that you took out' }).click()
  await expect(dialog(page)).toContainText('Nothing private was found in it.')
})

test('a template travels as a file, and a damaged or newer one is refused', async ({ page, open, api, author }) => {
  const { task, listing } = await published(author, '交接班记录')
  const saved = () => downloaded(author.page, button(author.page, 'Download as a file'))
  await author.open(`/plaza/tasks/${listing.id}`)
  const first = await saved()

  async function offer(text) {
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      dialog(page).getByRole('button').first().click(),
    ])
    await chooser.setFiles({ name: 'template.json', mimeType: 'application/json', buffer: Buffer.from(text) })
  }
  await open('/plaza/tasks')
  await button(page, 'Import from a file').click()
  const refusals = [
    [first.replace('hello', 'hullo'), 'does not match its checksum'],
    [first.slice(0, 200), 'cut short'],
    [first.replace(/"format": 1/, '"format": 99'), 'has format 99'],
    ['a,b\n1,2', 'no template file'],
  ]
  for (const [text, reason] of refusals) {
    await offer(text)
    await expect(dialog(page).getByRole('alert')).toContainText(reason)
  }
  expect((await api('GET', '/tasks')).items).toEqual([])
  await offer(first)
  await expect(dialog(page)).toContainText('No file, connection, address or model')
  await button(dialog(page), 'Import').click()
  await expect(page.getByText(/From the template\s*交接班记录/)).toBeVisible()

  await author.api('PUT', `/tasks/${task.id}`, { name: task.name, steps: [greeting, writing] })
  await author.api('POST', `/tasks/${task.id}/publish`, { category: 'Trials', replaces: listing.id })
  await open('/plaza/tasks')
  await button(page, 'Import from a file').click()
  await author.page.reload()
  await offer(await saved())
  await dialog(page).getByRole('checkbox', { name: 'I agree to these new rights' }).click()
  await button(dialog(page), 'Update').click()
  await expect(page).toHaveURL(/#\/tasks\//)
  expect((await api('GET', '/tasks')).items.map(({ steps }) => steps.length)).toEqual([2])
})

test('a step is saved as a personal template, and added to another task', async ({ page, open, api }) => {
  const first = await api('POST', '/tasks', { name: 'First', steps: [writing] })
  const second = await api('POST', '/tasks', { name: 'Second', steps: [greeting] })
  await open(`/tasks/${first.id}/arrange`)
  await node(page, 'Write a file').click()
  await button(stepPanel(page), 'Save as my template').click()
  await box(dialog(page), 'Name').fill('Leave a greeting')
  await button(dialog(page), 'Save').click()
  await expect(piece(page, 'Leave a greeting')).toBeAttached()

  await open(`/tasks/${second.id}/arrange`)
  await piece(page, 'Leave a greeting').click()
  await button(page, 'Save').click()
  const added = async () => (await api('GET', `/tasks/${second.id}`)).steps[1]
  await expect.poll(added).toMatchObject({ name: 'Leave a greeting', skill: writing.skill, with: writing.with })

  await button(page, 'Manage').click()
  await dialog(page).getByRole('textbox').fill('Greet')
  await page.keyboard.press('Tab')
  await button(dialog(page).getByRole('listitem', { name: 'Greet', exact: true }), 'Delete').click()
  await button(dialog(page), 'Delete').click()
  await expect(page.getByText('You have no template')).toBeVisible()
})

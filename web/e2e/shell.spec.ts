import { readFileSync } from 'node:fs'
import openapiTS, { astToString } from 'openapi-typescript'
import { expect, PASSWORD, test } from './support'

const hello = (name) => ({ name, steps: [{ id: 'a', skill: 'data.set', with: { value: 1 } }] })

test('the committed API types are those of the server', async ({ server }) => {
  const document = new URL(`${server.direct}/api/v1/openapi.json`)
  const types = astToString(await openapiTS(document, { defaultNonNullable: false, emptyObjectsUnknown: true }))
  expect(readFileSync('src/api/openapi.d.ts', 'utf8').endsWith(types), 'run `npm run types`').toBe(true)
})

test('the first screen needs under 400 KB', async ({ page, open }) => {
  await open('/')
  await expect(page.getByRole('img', { name: 'Runs' })).toBeVisible()
  await expect(page.getByRole('main').getByText('Memory')).toBeVisible()
  const bytes = await page.evaluate(() => performance.getEntries().reduce((sum, it) => sum + (it.transferSize ?? 0), 0))
  console.log(`first screen: ${bytes} bytes`)
  expect(bytes).toBeGreaterThan(50_000)
  expect(bytes).toBeLessThan(400_000)
})

test('the content policy stops scripts and other origins', async ({ browser, server }) => {
  const page = await browser.newPage()
  await page.goto(server.url)
  const stopped = await page.evaluate(async () => {
    const directives = []
    const all = new Promise((resolve) =>
      addEventListener('securitypolicyviolation', (it) => directives.push(it.effectiveDirective) === 3 && resolve()),
    )
    document.body.append(Object.assign(document.createElement('script'), { text: 'void 0' }))
    new Image().src = 'http://elsewhere.test/a.png'
    fetch('http://elsewhere.test/').catch(String)
    return all.then(() => directives.sort())
  })
  expect(stopped).toEqual(['connect-src', 'img-src', 'script-src-elem'])
  await page.close()
})

test('a wrong password is told at its field, and logging out ends the login', async ({ page, server, username }) => {
  await page.goto(server.url)
  await page.getByRole('button', { name: '中文' }).click()
  await page.getByRole('textbox', { name: '用户名' }).fill(username)
  await page.getByRole('textbox', { name: '密码' }).fill('not the password')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('group', { name: '密码' }).getByRole('alert')).toContainText('密码')
  await page.getByRole('textbox', { name: '密码' }).fill(PASSWORD)
  await page.keyboard.press('Enter')
  await expect(page.getByRole('heading', { name: '工作台' })).toBeVisible()
  expect(await page.evaluate(() => document.cookie)).toBe('')

  await page.getByRole('button', { name: '账号' }).click()
  await page.getByText('退出登录').click()
  await expect(page.getByRole('button', { name: '登录', exact: true })).toBeVisible()
})

test('an expired login keeps what was typed, and sends it afterwards', async ({ page, context, open, api }) => {
  await open('/')
  await page.getByRole('button', { name: 'Account' }).click()
  await page.getByText('Name and job title').click()
  await page.getByRole('textbox', { name: 'Full name' }).fill('<b>值班员</b>')
  await page.getByRole('textbox', { name: 'Job title' }).fill('调度')
  await context.clearCookies()
  await page.getByRole('button', { name: 'Save' }).dispatchEvent('click')

  const again = page.getByRole('dialog', { name: 'Your login has expired' })
  await again.getByRole('textbox', { name: 'Password' }).fill(PASSWORD)
  await page.keyboard.press('Enter')
  await expect(page.getByRole('button', { name: 'Account' })).toContainText('<b>值班员</b>调度')
  expect(await api('GET', '/auth/me')).toMatchObject({ name: '<b>值班员</b>', job_title: '调度' })
})

test('Enter during Chinese input submits nothing', async ({ page, context, open, api }) => {
  const task = await api('POST', '/tasks', hello('设备日报'))
  await open('/')
  await page.keyboard.press('Control+k')
  const box = page.getByRole('combobox')
  await box.fill('设备')
  await expect(page.getByRole('option').first()).toHaveText(/设备日报/)

  const devtools = await context.newCDPSession(page)
  const enter = (keyCode) =>
    devtools.send('Input.dispatchKeyEvent', {
      type: 'keyDown',
      key: 'Enter',
      text: '\r',
      windowsVirtualKeyCode: keyCode,
    })
  await devtools.send('Input.imeSetComposition', { text: 'ri', selectionStart: 2, selectionEnd: 2 })
  await enter(13)
  await devtools.send('Input.insertText', { text: '日' })
  // Safari ends the composition first.
  await enter(229)
  await expect(box).toHaveValue('设备日')
  expect(page.url()).not.toContain(task.id)

  await page.keyboard.press('Enter')
  await expect(page).toHaveURL(new RegExp(task.id))
})

test('language, theme and a deep link outlast a reload', async ({ page, open }) => {
  await open('/alerts')
  await page.getByRole('button', { name: 'Dark theme' }).click()
  await page.getByRole('button', { name: '中文' }).click()
  await page.reload()
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('告警与审批')
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(16, 19, 25)')
})

test('a page that cannot load says so, and can try again', async ({ page, open }) => {
  await page.route('**/api/v1/dashboard', (route) => route.fulfill({ status: 502, body: 'Bad gateway' }))
  await open('/')
  await expect(page.getByRole('alert')).toContainText('did not answer properly (502)')
  await page.unrouteAll()
  await expect(page.getByText('Running tasks')).toBeVisible()
})

test('on localhost it can be installed', async ({ page, context, server }) => {
  await page.goto(server.direct)
  const devtools = await context.newCDPSession(page)
  const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors')
  // A test's browser profile is always a private one.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([])
  expect((await devtools.send('Page.getAppManifest')).data).toContain('standalone')
})

test.describe('as a member on a tablet', () => {
  test.use({ role: 'member', viewport: { width: 768, height: 1024 } })

  test('every listed page fits, and those of administrators are not listed', async ({ page, open, api }) => {
    await api('POST', '/tasks', hello('设备日报'))
    await open('/')
    await page.getByRole('button', { name: 'Unfold the menu' }).click()
    const [menu, paths] = [page.getByRole('navigation').first(), new Set()]
    for (const [section, first] of Object.entries({ 'Models and tools': 'Models', Configuration: 'Connections' })) {
      const inner = menu.getByRole('link', { name: first, exact: true })
      await expect(inner).toBeHidden()
      await menu.getByRole('link', { name: section }).click()
      await expect(inner).toBeVisible()
      for (const link of await menu.getByRole('link').all()) paths.add(await link.getAttribute('href'))
    }
    expect(paths).toContain('#/configuration/files')
    expect(paths).not.toContain('#/configuration/users')
    await page.getByRole('button', { name: 'Fold the menu' }).click()

    const main = page.getByRole('main')
    for (const path of paths) {
      await open(path.slice(1))
      await expect(main.getByRole('status', { name: 'Loading' })).toHaveCount(0)
      expect(await main.evaluate((it) => it.scrollWidth - it.clientWidth), path).toBe(0)
    }
  })
})

test('on a phone’s screen, no words are squeezed into a column', async ({ page, open, api }) => {
  await api('POST', '/tasks', hello('日报'))
  await page.setViewportSize({ width: 420, height: 800 })
  await open('/tasks')
  await page.getByRole('button', { name: '中文' }).click()
  const expectLines = async (text, most) => {
    const lines = (element) => {
      const range = new Range()
      range.selectNodeContents(element)
      return new Set([...range.getClientRects()].map(({ top }) => top)).size
    }
    expect(await text.evaluate(lines)).toBeLessThanOrEqual(most)
  }
  await expectLines(page.getByRole('link', { name: '编排', exact: true }), 1)
  await expect(page.getByText('Ctrl K')).toBeHidden()
  await expect(page.getByRole('button', { name: '账号' })).toBeInViewport({ ratio: 1 })
  await page.evaluate(() => (location.hash = '/agents'))
  await expectLines(page.getByText('智能体会使用你授权的技能'), 2)
})

import { readFile } from 'node:fs/promises'
import { expect, test } from './support'

async function runOf(api, skill, args) {
  const task = await api('POST', '/tasks', { name: 'Faults', steps: [{ id: 'read', skill, with: args }] })
  return `/runs/${(await api('POST', `/tasks/${task.id}/runs?wait=60`, {})).id}`
}

test('a table is shown by pages and downloaded whole', async ({ page, api, open }) => {
  const value = Array.from({ length: 120 }, (_, row) => ({ unit: `泵${row + 1}`, change: -row - 1, note: '=1+1' }))
  await open(await runOf(api, 'data.set', { value }))
  const result = page.getByRole('region', { name: 'Result' })

  await expect(result.getByText('Rows 1–50 of 120')).toBeVisible()
  await result.getByRole('button', { name: 'Last page' }).click()
  await expect(result.getByRole('cell', { name: '泵120' })).toBeVisible()

  await result.getByRole('button', { name: 'Download all of it' }).click()
  const [file] = await Promise.all([page.waitForEvent('download'), page.getByText('CSV, for Excel').click()])
  const lines = (await readFile(await file.path(), 'utf8')).split('\r\n')
  expect([lines[0], lines[1], lines.length]).toEqual(['\uFEFFunit,change,note', "泵1,-1,'=1+1", 122])
})

test('Markdown is drawn, but never as markup, and fetches nothing', async ({ page, api, open }) => {
  const text = '# Daily report\n<img src=x onerror="throw 1">\n\n![Chart](https://charts.example/a.png)'
  await open(await runOf(api, 'data.set', { value: { text } }))
  const result = page.getByRole('region', { name: 'Result' })

  await expect(result.getByRole('heading', { name: 'Daily report' })).toBeVisible()
  await expect(result.getByRole('link', { name: 'Chart' })).toHaveAttribute('rel', 'noopener noreferrer')
  await expect(result.locator('img')).toHaveCount(0)

  await result.getByRole('button', { name: 'Plain text' }).click()
  await expect(result.getByText('# Daily report')).toBeVisible()
})

test('the server’s errors follow the language', async ({ page, api, open }) => {
  await open(await runOf(api, 'file.read', { path: 'faults.csv' }))
  await expect(page.getByText('there is no file `faults.csv`').first()).toBeVisible()

  await page.getByRole('button', { name: '中文' }).click()
  await expect(page.getByText('找不到文件“faults.csv”').first()).toBeVisible()
  await expect(page.getByText('there is no file')).toHaveCount(0)
})

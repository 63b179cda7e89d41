import { readFile } from 'node:fs/promises'
import { expect } from '@playwright/test'

export const button = (within, name) => within.getByRole('button', { name, exact: true })
export const region = (within, name) => within.getByRole('region', { name, exact: true })
export const stepPanel = (page) => page.getByRole('complementary', { name: 'Step settings' })
export const piece = (page, name) => button(page.getByRole('complementary', { name: 'Steps to add' }), name)
export const canvas = (page) => page.getByRole('group', { name: 'Steps', exact: true })
export const node = (page, title) => canvas(page).getByRole('button', { name: new RegExp(`^${title}`) })
export const csv = (name, text) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(text) })

export async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox()
  return [x + width / 2, y + height / 2]
}

export async function drag(page, from, to) {
  await from.hover()
  const end = await centre(to)
  await page.mouse.down()
  await page.mouse.move(...end, { steps: 6 })
  await page.mouse.move(...end)
  await page.mouse.up()
}

/** Goes down the tree of values. */
export async function pick(page, ...names) {
  for (const name of names) await page.getByRole('treeitem', { name }).last().click()
  await expect(page.getByRole('tree')).toBeHidden()
}

export async function upload(page, ...files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Upload files').click()])
  await chooser.setFiles(files)
}

export async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()])
  return readFile(await download.path(), 'utf8')
}

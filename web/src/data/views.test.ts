import { beforeAll, describe, expect, test, vi } from 'vitest'
import { h, type Component } from 'vue'
import { renderToString } from 'vue/server-renderer'
import { language } from '@/language'
import DataView from './DataView.vue'
import { highlight } from './highlight'
import MarkdownView from './MarkdownView.vue'

// Naive UI's controls need a document.
vi.mock('naive-ui', () => ({ NButton: () => null, NDropdown: () => null }))

beforeAll(() => void (language.value = 'en'))

async function draw(component: Component, props: Record<string, unknown>) {
  return (await renderToString(h(component, props))).replace(/<!--.*?-->| data-v-\w+(="")?/g, '')
}
const markdown = (text: string) => draw(MarkdownView, { text })
const data = (value: unknown) => draw(DataView, { value, name: 'faults' })

describe('Markdown', () => {
  test('is drawn', async () => {
    const html = await markdown('# 日报\n\n3. **one**\n4. `two`\n\n| a |\n|--:|\n| 1 |\n\nx\ny')
    expect(html).toContain('<h1>日报</h1><ol start="3"><li><strong>one</strong></li><li><code>two</code></li></ol>')
    expect(html).toMatch(/<td style="text-align:right;?">1<\/td>/)
    expect(html).toContain('<p>x<br>y</p>')
  })

  test.each([
    '<script>alert(1)</script>',
    '<img src=x onerror=alert(1)>',
    '&lt;img src=x&gt;',
    '```"><img>\n<img>\n```',
  ])('leaves %j as text', async (text) => {
    const html = await markdown(text)
    expect(html).not.toMatch(/<(script|img)/)
    expect(html).toMatch(/&lt;(script|img)/)
  })

  test.each([
    'javascript:alert(1)',
    'JaVa&#115;cript:x',
    'data:image/png;base64,AA',
    '//a.example',
    '#/tasks',
    'file:///a',
    '',
  ])('makes no link to %j', async (address) => {
    expect(await markdown(`[a](${address}) ![b](${address}) <${address}>`)).not.toMatch(/<(a|img)\b/)
  })

  test.each(['https://a.example/b', 'mailto:duty@a.example'])('opens %s apart from the app', async (address) => {
    expect(await markdown(`[a](${address})`)).toContain(
      `<a href="${address}" title="${address}" target="_blank" rel="noopener noreferrer">a</a>`,
    )
  })

  test('shows an image as a link', async () => {
    expect(await markdown('![chart](https://a.example/c.png)')).toMatch(/<p><a href="https:[^>]*>chart<\/a><\/p>/)
    expect((await markdown('[![c](https://a.example/c.png)](https://a.example)')).match(/<a /g)).toHaveLength(1)
  })

  test('is bold beside Chinese punctuation', async () => {
    expect(await markdown('**注意：**请检查')).toContain('<strong>注意：</strong>请检查')
  })

  test('breaks a line at <br> only in a cell', async () => {
    const html = await markdown('| a |\n|--|\n| 1<br>2<br x> |\n\n3<br>4')
    expect(html).toContain('<td>1<br>2&lt;br x&gt;</td>')
    expect(html).toContain('<p>3&lt;br&gt;4</p>')
  })

  test('shows code whose fence is still open', async () => {
    expect(await markdown('```sql title\nSELECT')).toMatch(/>sql<\/span>.*<code>.*SELECT.*<\/code>/)
  })

  test('survives any depth', async () => {
    expect(await markdown(`${'*'.repeat(9000)}deep${'*'.repeat(9000)}`)).toContain('deep')
  })
})

describe('code', () => {
  const coloured = (code: string, language: string) => draw(() => highlight(code, language), {})

  test('is coloured, and stays text', async () => {
    expect(await coloured("SELECT '<b>'", 'SQL')).toBe(
      '<span class="hljs-keyword">SELECT</span> <span class="hljs-string">&#39;&lt;b&gt;&#39;</span>',
    )
  })

  test.each(['', 'klingon', 'constructor', '__proto__'])('in the language %j is plain', async (language) => {
    expect(await coloured('SELECT 1', language)).toBe('SELECT 1')
  })

  test('that is very long is plain', async () => {
    expect(await coloured('SELECT 1;'.repeat(3000), 'sql')).not.toContain('<span')
  })
})

describe('a value', () => {
  test('shows null apart from empty text, all digits, and markup as text', async () => {
    const html = await data([{ a: null, b: '', c: 123456789012345678n, d: '<b>x</b>' }])
    const cells = [...html.matchAll(/<td.*?>(.*?)<\/td>/g)].map(([, cell]) => cell!.replace(/<.*?>/g, '').trim())
    expect(cells).toEqual(['1', 'no value', '', '123456789012345678', '&lt;b&gt;x&lt;/b&gt;'])
  })

  test('of many rows and columns is paged', async () => {
    const columns = Array.from({ length: 500 }, (_, column) => `c${column}`)
    const html = await data({ columns, rows: Array(200_000).fill(columns) })
    expect(html.match(/<td/g)).toHaveLength(50 * 26)
    expect(html).toContain('Rows 1–50 of 200,000')
    expect(html).toContain('Columns 1–25 of 500')
  })

  const long = 'x '.repeat(10_000_000)
  test.each([
    ['text', long, 'Showing the first 20,000 of 20,000,000 characters.'],
    ['a cell', [{ long }], 'more</button>'],
    ['JSON', [long], 'and 19,998,000 more characters'],
  ])('that is long is cut in %s, and says so', async (_, value, notice) => {
    const html = await data(value)
    expect(html.length).toBeLessThan(50_000)
    expect(html).toContain(notice)
  })
})

import { describe, expect, test } from 'vitest'
import { evaluate } from './evaluate'
import { readReference, readTypedNumber, writeColumn, writePath } from './expression'
import { readTemplate, writeTemplate, type Part } from './template'

const chip = { tag: '{{ slot.date }}' }

describe('templates', () => {
  test.each<[Part[], string]>([
    [[], ''],
    [['{"a": {"b": 1}} {# plain'], '{"a": {"b": 1}} {# plain'],
    [['日报 ', chip, '\n'], '日报 {{ slot.date }}\n'],
    [['{{ 7 * 7 }} {% x'], '{{ "{{" }} 7 * 7 }} {{ "{%" }} x'],
    [['{', chip, '} {#'], '{{ "{" }}{{ slot.date }}} {{ "{#" }}'],
    [[{ tag: '{{ item["a }} b"] }}' }, '!'], '{{ item["a }} b"] }}!'],
  ])('%j is written as %j, and read back', (parts, template) => {
    expect(writeTemplate(parts)).toBe(template)
    expect(readTemplate(template)).toEqual(parts)
  })

  test('every mixture of braces and chips reads back as typed', () => {
    const pieces: Part[] = ['{', '}', '%', '#', '"', 'a', chip]
    const grow = (all: Part[][]) => all.flatMap((parts) => pieces.map((piece) => [...parts, piece]))
    const flat = (parts: Part[]) => parts.map((part) => (typeof part === 'string' ? part : '◆')).join('')
    for (const parts of grow(grow(grow(grow([[]]))))) expect(flat(readTemplate(writeTemplate(parts)))).toBe(flat(parts))
  })

  test.each(['{% for r in rows -%}\n{{- r | upper }}{# note #}{% endfor %}', 'a {{ unclosed', "{{ 'a' ~ b }}"])(
    '%j survives an edit beside it',
    (template) => expect(writeTemplate(['x', ...readTemplate(template)])).toBe(`x${template}`),
  )

  test('a raw block is text', () => expect(readTemplate('{% raw %}{{ a }}{% endraw %}')).toEqual(['{{ a }}']))

  test('a lone chip can be made text', () => {
    expect(writeTemplate([chip], true)).toBe('{{ slot.date }}{{ "" }}')
    expect(readTemplate(writeTemplate([chip], true))).toEqual([chip])
  })
})

describe('expressions', () => {
  test('awkward keys go in brackets', () => {
    const path = ['steps', 'a-b', 'output', 'items', 0, '设备 名称', '单位', '2024', 'say "hi"']
    expect(writePath(path)).toBe('steps["a-b"].output["items"][0]["设备 名称"].单位["2024"]["say \\"hi\\""]')
    expect(readReference(writePath(path))).toEqual({ path, filters: [] })
  })

  test.each(['a + b', 'a[b]', 'a b', '"a"', 'a | f(1)', ''])('%j is no reference', (source) => {
    expect(readReference(source)).toBeUndefined()
  })

  test('samples are worked out', () => {
    const samples = { rows: [{ 'a.b': 1 }, { 'a.b': 2 }], day: '2027-03-31' }
    expect(evaluate(`${writeColumn('rows', 'a.b')} | join("、")`, samples)).toBe('1、2')
    expect(evaluate('{{ rows | length }}', samples)).toBe(2)
    expect(evaluate("day | shift('-1 month') | strftime('%m月%d日')", samples)).toBe('02月28日')
    expect(evaluate('rows.constructor', samples)).toBeUndefined()
  })

  test('numbers are read as people type them', () => {
    const typed = ['１２', '.5', '05', '5.', '1。5', '-0.50', '123456789012345678', '1e', '']
    expect(typed.map(readTypedNumber)).toEqual([12, 0.5, 5, 5, 1.5, -0.5, 123456789012345678n, undefined, undefined])
  })
})

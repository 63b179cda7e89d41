import { expect, test } from 'vitest'
import { difference, folded } from './difference'

const MARKS = { same: '$&', removed: '[-$&]', added: '[+$&]' }
const marked = (before: string, after: string) =>
  difference(before, after)
    .map(({ kind, text }) => text.replace(/[^]+/, MARKS[kind]))
    .join('')

test('Chinese is compared by characters, and English by words', () => {
  expect(marked('你负责监测厂里的设备。', '你负责分析厂里的设备。')).toBe('你负责[-监测][+分析]厂里的设备。')
  expect(marked('Watch the pumps.', 'Watch the pipes.')).toBe('Watch the [-pumps][+pipes].')
  expect(marked('超过60秒', '超过600秒')).toBe('超过[-60][+600]秒')
  expect(marked('图标 😀', '图标 😁')).toBe('图标 [-😀][+😁]')
})

test('a rewritten passage stays in one piece', () => {
  expect(marked('回答：轻松的口吻。', '回答：严谨的分析。')).toBe('回答：[-轻松的口吻][+严谨的分析]。')
  expect(marked('Be very chatty.', 'Be quite brief.')).toBe('Be [-very chatty][+quite brief].')
})

test('both texts can be read back, however much they differ', () => {
  const many = (word: string) => Array.from({ length: 2000 }, (_, index) => word + index)
  const texts = ['', '\n', 'a\r\nb', '甲\n乙\n丙', '甲\n丁 b\n丙\n', many('x').join(' '), many('y').join('\n')]
  for (const [before, after] of texts.flatMap((one) => texts.map((other) => [one, other] as const))) {
    const pieces = difference(before, after)
    const without = (left: string) => pieces.flatMap(({ kind, text }) => (kind === left ? [] : text)).join('')
    expect([without('added'), without('removed')]).toEqual([before, after])
  }
})

test('only a long passage folds', () => {
  expect(folded([...'abcdefghijk'].join('\n'))).toBeUndefined()
  expect(folded([...'abcdefghijkl'].join('\n'))).toEqual({ head: 'a\nb\nc\nd', hidden: 4, tail: 'i\nj\nk\nl' })
})

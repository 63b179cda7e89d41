import { afterEach, expect, test } from 'vitest'
import { language } from '@/language'
import { toChinese } from '@/language/server/zh'
import { isByRule } from './blame'
import { describeTerms } from './describe'
import { draftOf, gapsIn, termsOfDraft } from './dialog/draft'
import { filtered } from './filter'
import { canJoin } from './merging'
import { moved, moveOnto } from './order'
import type { Rule, Terms } from './rules'

afterEach(() => void (language.value = 'en'))

const EVERYTHING: Terms = {
  category: 'execution',
  text: 'Take care',
  enabled: false,
  when: {
    cpu_above: 0,
    memory_above: 90,
    runs_above: 1,
    hours: '22:00-06:00',
    weekdays: [1, 7],
    reachable: 'a.test:1',
    unreachable: 'b.test:2',
  },
  enforce: {
    deny: { host: ['*'], except: ['a.test', 'b.test'], writes: true },
    ask: { skill: ['sql.*'], connection: ['erp'], argument: { name: 'sql', contains: ['drop'], above: 0 } },
    warn: {},
    cap: { time: '90s', on_timeout: 'pause', retries: 0, tokens: 5000, memory_mb: 256, concurrency: 2 },
  },
}

const titleOf = (skill: string) => (skill === 'file.write' ? 'Write a file' : skill)

test.each<[Pick<Terms, 'when' | 'enforce'>, string, string]>([
  [{}, 'The model is told this, but nothing is checked.', '只把这条规则告诉模型，不做检查。'],
  [{ enforce: { cap: { time: '60s' } } }, 'Stop a run after 60 seconds.', '执行超过 60 秒即终止。'],
  [
    { enforce: { deny: { writes: true, except: 'file.write' } } },
    'Refuse any call that changes or sends something, except for “Write a file”.',
    '禁止会修改或发送内容的调用（“Write a file”除外）。',
  ],
  [
    { enforce: { ask: { path: ['hr', 'pay'], except: 'file.write' } } },
    'Ask a person before any call that touches the file or folder “hr” or “pay”, except for “file.write”.',
    '涉及文件或文件夹“hr”或“pay”的调用（“file.write”除外）须经人工审批。',
  ],
  [
    { when: { cpu_above: 80, weekdays: [6, 7] }, enforce: { warn: {}, cap: { retries: 0 } } },
    'When CPU use is above 80% and it is Saturday or Sunday, give a warning; never retry.',
    '当 CPU 使用率超过 80% 且当天是周六或周日时，发出警告；不重试。',
  ],
])('%j is read back in both languages', (terms, en, zh) => {
  expect(describeTerms(terms, titleOf)).toBe(en)
  language.value = 'zh'
  expect(describeTerms(terms, titleOf)).toBe(zh)
})

test('no part of a rule is left out of its sentence', () => {
  const lessOne = (value: object): object[] =>
    Object.entries(value).flatMap(([key, inner]) => {
      const deeper = typeof inner === 'object' && !Array.isArray(inner) ? lessOne(inner) : []
      return [undefined, ...deeper].map((less) => ({ ...value, [key]: less }))
    })
  const whole = { when: EVERYTHING.when, enforce: EVERYTHING.enforce }
  for (const less of lessOne(whole)) expect(describeTerms(less, titleOf)).not.toBe(describeTerms(whole, titleOf))
})

test('a rule goes through its dialog unchanged, zeros included', () => {
  const draft = draftOf(EVERYTHING)
  expect([termsOfDraft(draft), gapsIn(draft)]).toEqual([EVERYTHING, []])
})

test('a part that is unticked is not saved, and comes back when ticked', () => {
  const draft = { ...draftOf(EVERYTHING), isConditional: false }
  const off = { ...draft, does: { deny: false, ask: false, warn: false, cap: false } }
  expect(termsOfDraft(off)).toEqual({ category: 'execution', text: 'Take care', enabled: false })
  expect(termsOfDraft({ ...off, does: draft.does }).enforce).toEqual(EVERYTHING.enforce)
})

test('exceptions among hosts do not become exceptions among skills', () => {
  const draft = draftOf(EVERYTHING)
  draft.deny.place = 'skill'
  expect(termsOfDraft(draft).enforce?.deny).toEqual({ writes: true })
})

test('a part that is ticked and empty is a gap', () => {
  const draft = draftOf({ category: 'execution', text: 'x', when: {}, enforce: { deny: { argument: {} }, cap: {} } })
  draft.deny.place = 'path'
  draft.cap.on_timeout = 'pause'
  const fields = gapsIn(draft).map(({ field }) => field)
  expect(fields).toEqual(['enforce.deny.path', 'enforce.deny.argument', 'enforce.cap', 'when'])
})

test('an action that names no calls needs a condition', () => {
  const gapsOf = (when?: Terms['when']) =>
    gapsIn(draftOf({ category: 'resource', text: 'x', when, enforce: { warn: {} } })).map(({ field }) => field)
  expect([gapsOf(), gapsOf({ cpu_above: 80 })]).toEqual([['enforce.warn'], []])
})

test.each([
  ['step `a`: the rule “No” denies `file.write`', true],
  ['the run passed the limit of 2s that the rule “Be quick” sets', true],
  ['step `a`: it broke; the rule “Once” allows no further retry', false],
  [null, false],
])('a rule is to blame for %j: %s', (error, isToBlame) => expect(isByRule(error)).toBe(isToBlame))

test('a refusal is translated around any rule’s words', () => {
  const text = 'Payroll: hands off. Use `hr`'
  expect(toChinese(`the rule “${text}” denies \`file.write\``)).toBe(`规则“${text}”禁止使用“file.write”`)
})

const rule = (id: string, rest: Partial<Rule> = {}) =>
  ({ id, text: id, category: 'experience', state: 'on', enabled: true, may: { compress: true }, ...rest }) as Rule
const idsOf = (rules: Rule[]) => rules.map(({ id }) => id).join('')

test.each([
  ['a', 'b', 'Sbac'],
  ['a', 'c', 'Sbca'],
  ['c', 'a', 'Scab'],
  ['c', 'S', 'Scab'],
  ['a', 'S', undefined],
  ['S', 'c', undefined],
  ['b', 'b', undefined],
  ['b', 'gone', undefined],
])('moving %s onto %s gives %s', (id, target, order) => {
  const rules = [rule('S', { category: 'safety' }), rule('a'), rule('b'), rule('c')]
  const move = moveOnto(rules, id, target)
  expect(move && idsOf(moved(rules, move))).toBe(order)
})

test('rules are found by word, category and state together', () => {
  const rules = [
    rule('a', { text: '先查 Pump 的记录', state: 'to_verify' }),
    rule('b', { text: 'pump', category: 'execution', enforced: true }),
    rule('c', { state: 'off' }),
  ]
  const find = (filter: object) =>
    idsOf(filtered(rules, { search: '', category: null, state: null, ...filter }, ({ id }) => `about-${id}`))
  expect([find({}), find({ search: 'PUMP' }), find({ search: '记录 pump' }), find({ search: 'about-c' })]).toEqual([
    'abc',
    'ab',
    'a',
    'c',
  ])
  expect(['on', 'off', 'to_verify', 'advice'].map((state) => find({ state }))).toEqual(['ab', 'c', 'a', 'ac'])
  expect(find({ search: 'pump', category: 'execution', state: 'enforced' })).toBe('b')
})

test('only like advice merges', () => {
  const others = [
    rule('b'),
    rule('c', { enforced: true }),
    rule('d', { category: 'mine' }),
    rule('e', { when: { cpu_above: 5 } }),
    rule('f', { may: { compress: false, delete: true, disable: true, edit: true } }),
  ]
  expect(idsOf(others.filter((other) => canJoin(other, [])))).toBe('bde')
  expect(idsOf(others.filter((other) => canJoin(other, [rule('a')])))).toBe('b')
})

import { expect, test } from 'vitest'
import { misshapenField } from '@/graph/shape'
import { lineOf, readYaml, writeYaml } from './yaml'

test('text that looks like something else comes back as text', () => {
  const value = [
    'no',
    'on',
    '08:30',
    '007',
    '1_000',
    '1e3',
    '0x1F',
    '0b11',
    'null',
    '~',
    '{{ a }}',
    ' a\n b\n',
    '<<',
    '',
  ]
  const document = { value, '007': 1, id: 110101199003074477n, half: 0.5 }
  expect(readYaml(writeYaml(document))).toEqual({ document })
  expect(writeYaml({ a: 'no', b: '08:30', c: '007', d: '0X1F' })).toBe('a: "no"\nb: "08:30"\nc: "007"\nd: "0X1F"\n')
})

test('without quotes it is read as the server reads it', () => {
  const { document } = readYaml('a: [no, 08:30, 007, 1_000, 2027-01-04, 7, 0.5, true, 110101199003074477]')
  expect(document.a).toEqual(['no', '08:30', '007', '1_000', '2027-01-04', 7, 0.5, true, 110101199003074477n])
})

test.each([
  ['name: a\nname: b', 'duplicate', 2],
  ['name: a\nvalue: {{ input.a }}', 'unquoted', 2],
  ['name: a\nring: &a [*a]', 'unquoted', 2],
  ['a:\n\tb: 1', 'tab', 2],
  ['a: 1\nb: 2\nc: d: e', 'syntax', 3],
  ['a: 123456789012345678901234567890', 'number', 1],
  ['a: .inf', 'number', 1],
  ['- a', 'notTask', 1],
  ['', 'notTask', 1],
])('%j is refused with its line', (text, kind, line) => {
  expect(readYaml(text)).toEqual({ fault: { kind, line } })
})

test.each([
  ['steps: 3', 'steps', 1],
  ['name: a\ntriggers: [null]', 'triggers', 2],
  ['steps:\n  - id: a\n  - id: a', 'steps[1].id', 3],
  ['steps:\n  - id: a\n  - skill: b', 'steps[1].id', 3],
  ['on_failure:\n  - id: a\n    needs: b', 'on_failure[0].needs', 3],
])('%j is found to be misshapen', (text, field, line) => {
  expect(misshapenField(readYaml(text).document)).toBe(field)
  expect(lineOf(text, field)).toBe(line)
})

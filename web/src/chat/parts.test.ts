import { expect, test } from 'vitest'
import type { Run, Step } from '@/api/types'
import { exactly } from './arguments'
import { partsOf } from './parts'

const turn = (status: Run['status'], ...steps: Partial<Step>[]) => ({ status, steps }) as Run
const written = new Map([[64, { text: 'so f', reasoning: '' }]])
const reply = { id: 'reply_1', position: 64 }

test('streamed words are shown from before their step is told of until it has ended', () => {
  expect(partsOf(turn('running'), written)).toMatchObject([{ text: 'so f', isWriting: true }])
  expect(partsOf(turn('running', { ...reply, status: 'running' }), written)).toMatchObject([{ text: 'so f' }])
  expect(
    partsOf(turn('running', { ...reply, status: 'succeeded', output: { text: 'so far' } }), written),
  ).toMatchObject([{ text: 'so far', isWriting: false }])
  expect(partsOf(turn('cancelled'), written)).toEqual([])
})

test('an attempt that failed shows why, and not its words', () => {
  const waiting = turn('waiting', { ...reply, status: 'waiting', waiting_for: 'retry', error: 'cut off' })
  expect(partsOf(waiting, written)).toMatchObject([{ text: '', setback: 'cut off' }])
})

test('a call of no tool is shown as the model wrote it, and an attachment only if it was not read', () => {
  const steps: Partial<Step>[] = [
    { id: 'attachment_1', position: 1, skill: 'file.read', status: 'succeeded' },
    { id: 'attachment_2', position: 2, skill: 'table.read', status: 'failed' },
    { ...reply, status: 'succeeded', output: { calls: [{ name: 'fly', arguments: { to: 'moon' } }] } },
    { id: 'call_1_1', position: 65, skill: 'agent.unknown', status: 'failed', input: null },
  ]
  expect(partsOf(turn('running', ...steps), new Map())).toMatchObject([
    { name: 'table.read' },
    { text: '' },
    { name: 'fly', arguments: { to: 'moon' } },
  ])
})

test.each([
  ['a\n\tb', 'a\n\tb'],
  ['ls \u202etxt\r', 'ls \\u{202e}txt\\u{d}'],
  [' ', '" "'],
  [123456789012345678n, '123456789012345678'],
])('an argument is shown exactly: %#', (value, shown) => {
  expect(exactly(value)).toBe(shown)
})

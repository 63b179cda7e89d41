import { expect, test } from 'vitest'
import { progressOf } from './progress'
import { MOST_LINES, RunRecord } from './record'

const step = (id, status, rest = {}) => ({ id, status, position: 0, uncertain: false, ...rest })
const line = (message, step = null) => ({ at: '2027-01-04T00:30:00Z', level: 'info', message, step })

function recordOf(...steps) {
  const record = new RunRecord()
  steps.forEach((each) => record.addStep(each))
  return record
}

test('an item that changes is counted once, as it is now, and its data is not kept', () => {
  const record = recordOf(step('send[1]', 'running'), step('send[1]', 'succeeded', { output: 'large' }))
  const { counts, items } = record.loops.get('send')
  expect(counts).toEqual({ running: 0, succeeded: 1 })
  expect(items[1]).toMatchObject({ output: null, abridged: true })
  expect(record.steps).toEqual([])
})

test('a step is uncertain or waiting only until it changes', () => {
  const record = recordOf(step('send[0]', 'interrupted', { uncertain: true }), step('ask', 'waiting'))
  expect([...record.uncertain.keys(), ...record.waiting.keys()]).toEqual(['send[0]', 'ask'])
  record.addStep(step('send[0]', 'skipped'))
  record.addStep(step('ask', 'succeeded'))
  expect(record.uncertain.size + record.waiting.size).toBe(0)
})

test('a step that resuming removed goes with its items, and the others keep theirs', () => {
  const doubt = step('tell[0]', 'failed', { uncertain: true })
  const record = recordOf(step('send', 'failed'), step('send[0]', 'succeeded'), step('tell', 'failed'), doubt)
  record.replaceSteps([step('send', 'running')])
  expect(record.steps).toEqual([step('send', 'running')])
  expect([...record.loops.keys()]).toEqual(['send'])
  expect(record.uncertain.size).toBe(0)
})

test('past the limit the oldest lines go, and are counted', () => {
  const record = new RunRecord()
  for (let n = 0; n <= MOST_LINES; n++) record.addLine(line(String(n)))
  expect(record.lines.length).toBeLessThan(MOST_LINES)
  expect(record.lines[0].message).toBe(String(record.droppedLines))
  expect(record.lines.at(-1).message).toBe(String(MOST_LINES))
})

test('progress counts what the run has got past, and a share of a loop', () => {
  const document = {
    steps: [{ id: 'a', continue_on_error: true }, { id: 'b' }, { id: 'send' }, { id: 'c' }],
    on_failure: [{ id: 'tell' }],
  }
  const record = recordOf(
    step('a', 'failed'),
    step('b', 'skipped'),
    step('send', 'failed'),
    step('send[0]', 'succeeded'),
    step('send[1]', 'failed'),
    step('tell', 'succeeded'),
  )
  record.addLine(line('working through 2 items', 'send'))
  expect(progressOf(document, record.steps, record.loops)).toEqual({ done: 2, total: 4, percent: 62 })
})

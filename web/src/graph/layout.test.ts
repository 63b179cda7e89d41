import { expect, test } from 'vitest'
import { asking } from './branch'
import { layOut, shapeOf } from './layout'
import { readGraph } from './model'
import { progressOf } from './progress'

test('"Yes" is left of "Otherwise", and the failure lane is beside both', () => {
  const steps = [
    asking({ id: 'ask' }, 'true'),
    { id: 'no', when: 'steps.ask.output == false' },
    { id: 'yes', when: 'steps.ask.output == true', needs: ['ask'] },
  ]
  const { boxes } = layOut(shapeOf(readGraph({ steps, on_failure: [{ id: 'tell' }] }), false), 40)
  const [yes, no, tell] = ['yes', 'no', 'tell'].map((key) => boxes.get(key))
  expect(yes.x + yes.width).toBeLessThan(no.x)
  expect(no.x + no.width).toBeLessThan(tell.x)
})

test('what a step does is no part of the shape', () => {
  const shape = (path) => shapeOf(readGraph({ steps: [{ id: 'a', with: { path } }] }), false)
  expect(shape('one.csv')).toEqual(shape('other.csv'))
})

test('the longest task allowed can be laid out', () => {
  const steps = Array.from({ length: 1000 }, (_, index) => ({ id: `s${index}` }))
  expect(layOut(shapeOf(readGraph({ steps }), true), 20).routes).toHaveLength(999)
}, 60_000)

test("a loop's progress is out of its list, and has no total where that is unknown", () => {
  const graph = readGraph({ steps: [{ id: 'read' }, { id: 'send', for_each: 'steps.read.output.rows' }] })
  const items = ['succeeded', 'skipped', 'running'].map((status, index) => ({ id: `send[${index}]`, status }))
  const run = (output) => [{ id: 'read', status: 'succeeded', output }, { id: 'send', status: 'running' }, ...items]
  expect(progressOf(graph, run({ rows: Array(10) })).get('send')).toEqual({ status: 'running', ended: 2, total: 10 })
  expect(progressOf(graph, run(null)).get('send')).toEqual({ status: 'running', ended: 2 })
})

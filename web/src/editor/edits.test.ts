import { describe, expect, test } from 'vitest'
import { asking } from '@/graph/branch'
import { readGraph, writeGraph } from '@/graph/model'
import { addStep, link, linkRefusal, moveStep, removeStep, unlink, updateStep } from './edits'

const step = (id, more = {}) => ({ id, skill: 'data.set', ...more })
const chain = (...ids) => ({ steps: ids.map((id) => step(id)) })
const outline = (steps) => steps.map(({ id, needs }) => (needs ? `${id}(${needs})` : id)).join(' ')
const whens = ({ steps }) => Object.fromEntries(steps.filter(({ when }) => when).map(({ id, when }) => [id, when]))

describe('a line of steps', () => {
  const abc = chain('a', 'b', 'c')

  test.each([
    [undefined, 'a b c x'],
    [':trigger', 'x a b c'],
    ['a', 'a x b c'],
    ['b>c', 'a b x c'],
  ])('adding at %s needs no `needs`', (place, expected) => {
    expect(outline(addStep(abc, step('x'), place).steps)).toBe(expected)
  })

  test('untouched steps stay the same objects', () => {
    expect(addStep(abc, step('x'), 'a').steps[2]).toBe(abc.steps[1])
  })

  test('removing and moving rejoin the neighbours', () => {
    expect(outline(removeStep(abc, 'a').steps)).toBe('b c')
    expect(outline(moveStep(abc, 'a', 'b>c').steps)).toBe('b a c')
    expect(outline(moveStep(abc, 'c', ':trigger').steps)).toBe('c a b')
    expect(moveStep(abc, 'b', 'a>b')).toEqual(abc)
  })

  test('a step moves to the failure lane and back', () => {
    const moved = moveStep(abc, 'c', ':failure')
    expect(moved).toEqual({ ...chain('a', 'b'), on_failure: [step('c')] })
    expect(moveStep(moved, 'c', 'b')).toEqual(abc)
    expect(linkRefusal(readGraph(moved), 'a', 'c')).toBe('lanes')
  })

  test('links make steps run side by side, but never in a ring', () => {
    const apart = unlink(abc, 'b', 'c')
    expect(outline(apart.steps)).toBe('a b c()')
    const joined = addStep(link(apart, 'a', 'c'), step('x'))
    expect(outline(joined.steps)).toBe('a b c(a) x(b,c)')
    expect(outline(removeStep(joined, 'b').steps)).toBe('a c x')
    expect(linkRefusal(readGraph(joined), 'x', 'a')).toBe('cycle')
  })

  test('a ring or an unknown need that was typed survives other edits', () => {
    const typed = { steps: [step('a', { needs: ['b', 'gone'] }), step('b')] }
    expect(outline(addStep(typed, step('x'), 'b').steps)).toBe('x(b) a(x,gone) b')
  })
})

describe('a branch', () => {
  const [YES, NO] = ['steps.ask.output == true', 'steps.ask.output == false']
  const empty = addStep(chain('a', 'end'), asking(step('ask'), 'input.urgent'), 'a')
  const full = [
    ['y1', 'ask'],
    ['y2', 'y1'],
    ['n1', 'ask:false>end'],
  ].reduce((document, [id, place]) => addStep(document, step(id), place), empty)

  test('every step of an arm is skipped with it, and what follows both always runs', () => {
    expect(outline(empty.steps)).toBe('a ask end')
    expect(outline(full.steps)).toBe('a ask y1 y2 n1(ask) end(y2,n1)')
    expect(whens(full)).toEqual({ y1: YES, y2: YES, n1: NO })
    expect(writeGraph(readGraph(full), full)).toEqual(full)
  })

  test('an arm that is emptied still leads on', () => {
    const emptied = removeStep(full, 'n1')
    expect(readGraph(emptied).get('end').needs).toEqual(['y2', 'ask:false'])
    expect(whens(emptied)).toEqual({ y1: YES, y2: YES })
  })

  test('a step takes the condition of wherever it is moved or linked', () => {
    expect(whens(moveStep(full, 'y2', 'n1')).y2).toBe(NO)
    expect(whens(moveStep(full, 'y2', 'end')).y2).toBeUndefined()
    expect(whens(unlink(full, 'n1', 'end')).end).toBe(YES)
    expect(whens(removeStep(full, 'ask'))).toEqual({})
  })

  test('branches nest', () => {
    const nested = addStep(addStep(full, asking(step('inner'), 'true'), 'y1'), step('deep'), 'inner:false')
    expect(whens(nested)).toEqual({ ...whens(full), inner: YES, deep: `${YES} and steps.inner.output == false` })
  })

  test("a step's own condition and list are kept apart from its arm's", () => {
    const own = step('y2', { when: 'item.a == "x" or item.b == "y"', for_each: 'steps.y1.output' })
    const updated = updateStep(full, readGraph(full).get('y2'), own)
    expect(updated.steps[3]).toMatchObject({
      when: `${YES} and (item.a == "x" or item.b == "y")`,
      for_each: `(steps.y1.output) if ${YES} else []`,
    })
    expect(moveStep(updated, 'y2', 'end').steps.at(-1)).toEqual(own)
  })
})

import { expect, test } from 'vitest'
import type { Task } from '@/api/types'
import { keepsItsTimes, nextFiring, savedReading } from './readings'

function reading(description: string, ...days: number[]) {
  return { description, timezone: 'UTC', notes: [], next: days.map((day) => `2027-01-${day}T09:00:00+00:00`) }
}

test('a trigger finds its saved reading, unless it was edited or the lists are out of step', () => {
  const schedules = [reading('one'), reading('two')]
  const task = { triggers: [{ webhook: true }, { schedule: 'a' }, { schedule: 'b' }], schedules } as Task
  expect(savedReading(task, { schedule: 'b' })).toBe(schedules[1])
  expect(savedReading(task, { schedule: 'b', timezone: 'Asia/Tokyo' })).toBeUndefined()
  expect(savedReading({ ...task, schedules: schedules.slice(1) }, { schedule: 'a' })).toBeUndefined()
})

test('a started interval and a one-off keep their times; other schedules read the same afresh', () => {
  const interval = { ...reading('Every 3 days', 10, 13, 16), is_interval: true }
  expect(keepsItsTimes(interval, reading('', 12), true)).toBe(true)
  expect(keepsItsTimes(interval, reading('', 12), false)).toBe(false)
  expect(keepsItsTimes(reading('On Monday', 11), reading('', 12), false)).toBe(true)
  expect(keepsItsTimes(reading('Every day', 10, 11, 12), reading('', 11), true)).toBe(false)
  expect(keepsItsTimes(reading('Every day', 10, 11, 12), reading('', 20), true)).toBe(false)
})

test('the next firing is the earliest in any zone, and only a started task has one', () => {
  const tokyo = { ...reading(''), next: ['2027-01-10T12:00:00+09:00'] }
  const task = { state: 'started', schedules: [reading('', 10), reading(''), tokyo] } as Task
  expect(nextFiring(task)).toBe(tokyo.next[0])
  expect(nextFiring({ ...task, state: 'stopped' })).toBeUndefined()
})

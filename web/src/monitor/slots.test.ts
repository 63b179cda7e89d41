import { expect, test } from 'vitest'
import { language } from '@/language'
import { explainSlot, presentReason } from './slots'

language.value = 'en'
const due_at = '2027-01-04T00:30:00Z'

test.each([
  [{ status: 'succeeded', started_at: '2027-01-04T00:30:01Z' }, 'Ran on time and succeeded.'],
  [{ status: 'succeeded', started_at: '2027-01-04T02:00:00Z' }, 'Ran 1 h 30 min late and succeeded.'],
  [
    { status: 'failed', started_at: due_at, error: 'step `a`: no file' },
    'Ran on time but failed: Step “Read”: no file',
  ],
  [{ status: 'queued' }, 'Is waiting its turn.'],
  [{ status: null }, 'Ran, but its record is no longer kept.'],
  [{ reason: 'holiday', detail: '国庆节' }, 'Skipped, because it was National Day.'],
  [{ reason: 'missed' }, 'Skipped, because the server was off or not responding.'],
  [{ reason: 'queue_full' }, 'Skipped, because too many runs were already waiting.'],
])('%j', (slot, text) => expect(explainSlot({ due_at, ...slot }, () => 'Read').text).toBe(text))

const scheduled = { state: 'started', triggers: [{ schedule: 'daily' }], schedules: [{ next: [due_at] }] }

test.each([
  [{ state: 'draft' }, 'is a draft'],
  [{ state: 'stopped' }, 'is stopped'],
  [{ state: 'stopped', triggers: [], schedules: [] }, 'only by hand'],
  [{ triggers: [{ webhook: true }], schedules: [] }, 'another system calls it'],
  [{ schedules: [{ next: [] }] }, 'no more times'],
])('the present reason for %j', (change, words) =>
  expect(presentReason({ ...scheduled, ...change }).text).toContain(words),
)

test('a started task with times to come has none', () => expect(presentReason(scheduled)).toBeUndefined())

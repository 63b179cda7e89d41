import { expect, test, vi } from 'vitest'
import { nextTick, shallowRef } from 'vue'
import { useSamples } from './samples'

const step = { id: 'read', skill: 'file.read', with: { path: 'a.txt' } }
const runOf = (id: string, status: string) => ({
  id,
  status,
  created_at: '2027-01-04T00:30:00Z',
  steps: [{ id: 'read', skill: 'file.read', status, output: `from ${id}` }],
})

vi.mock('@/api', () => {
  const runs = () => [runOf('newer', 'failed'), runOf('older', 'succeeded')]
  const get = async (path: string, { params }: { params: { path?: { id: string } } }) =>
    path === '/runs'
      ? { items: runs() }
      : path.endsWith('/document')
        ? { steps: [step] }
        : runs().find(({ id }) => id === params.path?.id)
  return { api: { get } }
})

async function sampled(task: string, now = step) {
  const steps = shallowRef([now])
  const samples = useSamples(
    () => ({ steps: steps.value }),
    () => task,
    () => steps.value,
  )
  await vi.waitUntil(() => samples.of(step))
  return { steps, samples }
}

test('a sample comes from the latest run that has one, and goes stale when the step changes', async () => {
  const { samples } = await sampled('first')
  expect(samples.of(step)?.output).toBe('from older')
  expect([step, { ...step, with: { path: 'b.txt' } }].map(samples.isStale)).toEqual([false, true])
  expect(samples.of({ ...step, skill: 'table.read' })).toBeUndefined()
})

test("a step that takes a deleted one's id does not get its sample", async () => {
  const { steps, samples } = await sampled('second')
  steps.value = []
  await nextTick()
  steps.value = [step]
  // The history is searched again, with no wait but for promises.
  await new Promise((resolve) => setTimeout(resolve))
  expect(samples.of(step)).toBeUndefined()
})

test('a sample from a run of an older version is stale', async () => {
  const edited = { ...step, with: { path: 'b.txt' } }
  expect((await sampled('third', edited)).samples.isStale(edited)).toBe(true)
})

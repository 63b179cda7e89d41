import type { Status, Step, TaskDocument } from '@/api/types'
import type { Loop } from './record'

export function isFailure(status: Status): boolean {
  return status === 'failed' || status === 'timed_out' || status === 'interrupted'
}

export function countItems({ counts }: Loop) {
  const sum = (...statuses: Status[]) => statuses.reduce((all, status) => all + (counts[status] ?? 0), 0)
  return { done: sum('succeeded', 'skipped'), failed: sum('failed', 'timed_out', 'interrupted') }
}

/** Steps that the run has got past. An unfinished loop counts for its share of items, and failure handlers for nothing. */
export function progressOf({ steps: planned = [] }: TaskDocument, steps: Step[], loops: Map<string, Loop>) {
  const begun = new Map(steps.map((step) => [step.id, step]))
  let [done, partly] = [0, 0]
  for (const { id = '', continue_on_error } of planned) {
    const [step, loop] = [begun.get(id), loops.get(id)]
    if (!step) continue
    const isLetPass = continue_on_error && (step.status === 'failed' || step.status === 'timed_out')
    if (step.status === 'succeeded' || step.status === 'skipped' || isLetPass) done++
    else if (loop?.total) partly += countItems(loop).done / loop.total
  }
  return { done, total: planned.length, percent: Math.floor((100 * (done + partly)) / (planned.length || 1)) }
}

import type { Task, TaskDocument } from '@/api/types'

/** What the API adds to a document; the type checker finds a key that is missing. `draft` is chosen on saving. */
const NOT_EDITED: Record<Exclude<keyof Task, keyof TaskDocument> | 'draft' | 'last_run' | 'live_runs', true> = {
  id: true,
  state: true,
  critical: true,
  archived: true,
  orphaned: true,
  runs_as: true,
  version: true,
  schedules: true,
  webhook: true,
  watches: true,
  problems: true,
  warnings: true,
  last_run: true,
  live_runs: true,
  created_at: true,
  updated_at: true,
  draft: true,
}

export function documentOf(task: TaskDocument): TaskDocument {
  return Object.fromEntries(Object.entries(task).filter(([key]) => !Object.hasOwn(NOT_EDITED, key)))
}

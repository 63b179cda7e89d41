import type { Task } from '@/api/types'

export interface Failure {
  task: Task
  error: unknown
}

/** One at a time, so that hundreds do not flood the server. A failure does not stop the rest. */
export async function doEach(
  tasks: Task[],
  work: (task: Task) => Promise<unknown>,
  onEach: () => void,
): Promise<Failure[]> {
  const failures: Failure[] = []
  for (const task of tasks) {
    await work(task).catch((error: unknown) => failures.push({ task, error }))
    onEach()
  }
  return failures
}

import type { Task } from '@/api/types'
import { say } from '@/language'

/** A draft may have none. */
export function nameOf(task: Task): string {
  return task.name || say(['Untitled task', '未命名任务'])
}

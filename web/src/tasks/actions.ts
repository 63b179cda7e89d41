import { api } from '@/api'
import type { Task } from '@/api/types'
import { setArchived } from '@/teams/marks'

const at = ({ id }: Task) => ({ params: { path: { id } } })

export const actions = {
  start: (task: Task) => api.post('/tasks/{id}/start', at(task)),
  stop: (task: Task) => api.post('/tasks/{id}/stop', at(task)),
  copy: (task: Task) => api.post('/tasks/{id}/copy', at(task)),
  archive: (task: Task) => setArchived('tasks', task.id, true),
  unarchive: (task: Task) => setArchived('tasks', task.id, false),
  delete: (task: Task) => api.delete('/tasks/{id}', at(task)),
}

export type Action = keyof typeof actions

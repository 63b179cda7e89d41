import { api } from '@/api'
import type { Task } from '@/api/types'

const at = ({ id }: Task) => ({ params: { path: { id } } })

export const actions = {
  start: (task: Task) => api.post('/tasks/{id}/start', at(task)),
  stop: (task: Task) => api.post('/tasks/{id}/stop', at(task)),
  copy: (task: Task) => api.post('/tasks/{id}/copy', at(task)),
  delete: (task: Task) => api.delete('/tasks/{id}', at(task)),
}

export type Action = keyof typeof actions

import type { RouteRecordRaw } from 'vue-router'

const page = {
  component: () => import('./EditorPage.vue'),
  props: true,
  meta: { title: ['Arrange a task', '任务编排'], section: 'tasks', needs: 'editor' },
} as const

export const routes: RouteRecordRaw[] = [
  { ...page, path: '/tasks/new/arrange' },
  { ...page, path: '/tasks/:id/arrange' },
]

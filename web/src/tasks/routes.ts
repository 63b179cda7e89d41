import type { RouteRecordRaw } from 'vue-router'

const TaskForm = () => import('./form/TaskForm.vue')

export const routes: RouteRecordRaw[] = [
  {
    path: '/tasks',
    component: () => import('./list/TaskList.vue'),
    meta: { title: ['Tasks', '任务列表'], section: 'tasks', order: 1 },
  },
  {
    path: '/tasks/new',
    component: TaskForm,
    meta: { title: ['New task', '新建任务'], section: 'tasks', needs: 'editor' },
  },
  {
    path: '/tasks/:id/edit',
    component: TaskForm,
    props: true,
    meta: { title: ['Edit task', '编辑任务'], section: 'tasks', needs: 'editor' },
  },
]

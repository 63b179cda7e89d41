import type { RouteRecordRaw } from 'vue-router'

export const routes: RouteRecordRaw[] = [
  {
    path: '/tasks/:id',
    component: () => import('./MonitorPage.vue'),
    props: true,
    meta: { title: ['Task monitor', '任务监控'], section: 'tasks' },
  },
  {
    path: '/runs/:id',
    component: () => import('./RunPage.vue'),
    props: true,
    meta: { title: ['Run', '执行详情'], section: 'tasks' },
  },
]

import type { RouteRecordRaw } from 'vue-router'

export const routes: RouteRecordRaw[] = [
  {
    path: '/alerts',
    component: () => import('./AlertsPage.vue'),
    meta: { title: ['Alerts and approvals', '告警与审批'], section: 'tasks', order: 2 },
  },
]

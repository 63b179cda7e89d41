import type { RouteRecordRaw } from 'vue-router'

export const routes: RouteRecordRaw[] = [
  {
    path: '/configuration/hosts',
    component: () => import('./HostsPage.vue'),
    meta: { title: ['Hosts', '主机管理'], section: 'configuration', order: 1.5 },
  },
]

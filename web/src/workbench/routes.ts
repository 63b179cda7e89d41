import type { RouteRecordRaw } from 'vue-router'

export const routes: RouteRecordRaw[] = [
  {
    path: '/',
    component: () => import('./WorkbenchPage.vue'),
    meta: { title: ['Workbench', '工作台'], section: 'workbench', order: 1 },
  },
]

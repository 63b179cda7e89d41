import type { RouteRecordRaw } from 'vue-router'

export const routes: RouteRecordRaw[] = [
  {
    path: '/models',
    component: () => import('./ModelsPage.vue'),
    meta: { title: ['Models', '模型'], section: 'tools', order: 1 },
  },
]

import type { RouteRecordRaw } from 'vue-router'

export const routes: RouteRecordRaw[] = [
  {
    path: '/memory',
    component: () => import('./MemoryPage.vue'),
    meta: { title: ['Memory', '记忆'], section: 'agents', order: 4 },
  },
]

import type { RouteRecordRaw } from 'vue-router'

export const routes: RouteRecordRaw[] = [
  {
    path: '/experience',
    component: () => import('./ExperiencePage.vue'),
    meta: { title: ['Experience', '经验'], section: 'agents', order: 5 },
  },
]

import type { RouteRecordRaw } from 'vue-router'

export const routes: RouteRecordRaw[] = [
  {
    path: '/chat',
    component: () => import('./ChatPage.vue'),
    meta: { title: ['Chat', '对话'], section: 'agents', order: 1, needs: 'editor' },
  },
]

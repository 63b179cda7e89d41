import type { RouteRecordRaw } from 'vue-router'

export const routes: RouteRecordRaw[] = [
  {
    path: '/agents/rules',
    component: () => import('./AllAgentsPage.vue'),
    meta: { title: ['Safety rules for all agents', '所有智能体的安全规则'], section: 'agents' },
  },
]

import type { RouteRecordRaw } from 'vue-router'

export const routes: RouteRecordRaw[] = [
  {
    path: '/audit',
    component: () => import('./AuditPage.vue'),
    meta: { title: ['Audit log', '审计日志'], section: 'audit', order: 1, forAuditors: true },
  },
]

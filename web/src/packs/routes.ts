import type { RouteRecordRaw } from 'vue-router'

const meta = { title: ['Skill packs', '技能包'], section: 'tools' } as const

export const routes: RouteRecordRaw[] = [
  { path: '/packs', component: () => import('./PacksPage.vue'), meta: { ...meta, order: 3 } },
  { path: '/packs/:id', component: () => import('./PackPage.vue'), props: true, meta },
]

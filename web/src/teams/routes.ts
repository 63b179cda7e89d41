import type { RouteRecordRaw } from 'vue-router'

const meta = { title: ['Teams', '团队协作空间'], section: 'teams' } as const

export const routes: RouteRecordRaw[] = [
  { path: '/teams', component: () => import('./list/TeamsPage.vue'), meta: { ...meta, order: 1 } },
  { path: '/teams/:id', component: () => import('./page/TeamPage.vue'), props: true, meta },
  {
    path: '/releases',
    component: () => import('./releases/ReleasesPage.vue'),
    meta: { title: ['Releases', '降密审批'], section: 'teams' },
  },
]

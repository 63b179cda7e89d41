import type { RouteRecordRaw } from 'vue-router'

const meta = { title: ['Knowledge', '知识库'], section: 'agents' } as const

export const routes: RouteRecordRaw[] = [
  { path: '/knowledge', component: () => import('./CollectionsPage.vue'), meta: { ...meta, order: 3 } },
  { path: '/knowledge/:id', component: () => import('./CollectionPage.vue'), props: true, meta },
]

import type { RouteRecordRaw } from 'vue-router'

const component = () => import('./HarnessPage.vue')

export const routes: RouteRecordRaw[] = [
  { path: '/harness', component, meta: { title: ['Harness', '智能引擎'], section: 'agents', order: 6 } },
  { path: '/harness/:tab', component, props: true, meta: { title: ['Harness', '智能引擎'], section: 'agents' } },
]

import type { RouteRecordRaw } from 'vue-router'

const PlazaPage = () => import('./PlazaPage.vue')
const ListingPage = () => import('./listing/ListingPage.vue')

export const routes: RouteRecordRaw[] = [
  {
    path: '/plaza/agents',
    component: PlazaPage,
    props: { plaza: 'agent' },
    meta: { title: ['Agent plaza', '智能体广场'], section: 'plazas', order: 2 },
  },
  {
    path: '/plaza/tasks',
    component: PlazaPage,
    props: { plaza: 'task' },
    meta: { title: ['Task plaza', '任务广场'], section: 'plazas', order: 1 },
  },
  {
    path: '/plaza/agents/:id',
    component: ListingPage,
    props: true,
    meta: { title: ['Shared agent', '共享的智能体'], section: 'plazas' },
  },
  {
    path: '/plaza/tasks/:id',
    component: ListingPage,
    props: true,
    meta: { title: ['Task template', '任务模板'], section: 'plazas' },
  },
]

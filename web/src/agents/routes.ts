import type { RouteRecordRaw } from 'vue-router'

export const routes: RouteRecordRaw[] = [
  {
    path: '/agents',
    component: () => import('./AgentsPage.vue'),
    meta: { title: ['My agents', '我的智能体'], section: 'agents', order: 2 },
  },
  {
    path: '/agents/new',
    component: () => import('./NewAgentPage.vue'),
    meta: { title: ['New agent', '新建智能体'], section: 'agents', needs: 'editor' },
  },
  {
    path: '/agents/:id',
    component: () => import('./AgentPage.vue'),
    props: true,
    meta: { title: ['Configuration centre', '智能体配置中心'], section: 'agents' },
  },
  {
    path: '/tools',
    component: () => import('./tools/ToolsPage.vue'),
    meta: { title: ['Tools', '工具'], section: 'tools', order: 2 },
  },
]

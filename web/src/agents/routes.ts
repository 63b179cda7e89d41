import type { RouteRecordRaw } from 'vue-router'

const AgentForm = () => import('./form/AgentForm.vue')

export const routes: RouteRecordRaw[] = [
  {
    path: '/agents',
    component: () => import('./AgentsPage.vue'),
    meta: { title: ['My agents', '我的智能体'], section: 'agents', order: 2 },
  },
  { path: '/agents/new', component: AgentForm, meta: { title: ['New agent', '新建智能体'], section: 'agents' } },
  {
    path: '/agents/:id',
    component: AgentForm,
    props: true,
    meta: { title: ['Edit agent', '编辑智能体'], section: 'agents' },
  },
  {
    path: '/tools',
    component: () => import('./tools/ToolsPage.vue'),
    meta: { title: ['Tools', '工具'], section: 'tools', order: 2 },
  },
]

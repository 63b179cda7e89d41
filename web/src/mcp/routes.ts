import type { RouteRecordRaw } from 'vue-router'

export const routes: RouteRecordRaw[] = [
  {
    path: '/mcp',
    component: () => import('./McpPage.vue'),
    meta: { title: ['MCP servers', 'MCP 服务器'], section: 'tools', order: 4 },
  },
]

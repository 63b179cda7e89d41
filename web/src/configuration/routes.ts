import type { RouteRecordRaw } from 'vue-router'
import type { Pair } from '@/language'

const PAGES: { name: string; title: Pair; adminOnly?: boolean; page: () => Promise<object> }[] = [
  { name: 'connections', title: ['Connections', '连接管理'], page: () => import('./connections/ConnectionsPage.vue') },
  { name: 'files', title: ['Files', '文件管理'], page: () => import('./files/FilesPage.vue') },
  { name: 'users', title: ['Users', '用户管理'], adminOnly: true, page: () => import('./users/UsersPage.vue') },
  { name: 'keys', title: ['API keys', 'API 密钥'], page: () => import('./keys/KeysPage.vue') },
  {
    name: 'settings',
    title: ['Settings', '系统设置'],
    adminOnly: true,
    page: () => import('./settings/SettingsPage.vue'),
  },
  { name: 'logs', title: ['Server logs', '系统日志'], adminOnly: true, page: () => import('./logs/LogsPage.vue') },
  { name: 'api', title: ['API docs', 'API 文档'], page: () => import('./reference/ReferencePage.vue') },
]

export const routes: RouteRecordRaw[] = PAGES.map(({ name, page, ...meta }, index) => ({
  path: `/configuration/${name}`,
  component: page,
  meta: { ...meta, section: 'configuration', order: index + 1 },
}))

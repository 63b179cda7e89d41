// Words that many pages share, and the names of the API's closed sets.

import type { Schemas } from '@/api/types'
import { texts, type Pair } from '.'

export const words = texts({
  product: ['Lingshu', '灵枢'],
  add: ['Add', '添加'],
  cancel: ['Cancel', '取消'],
  close: ['Close', '关闭'],
  copy: ['Copy', '复制'],
  copied: ['Copied', '已复制'],
  definition: ['Definition', '查看定义'],
  delete: ['Delete', '删除'],
  download: ['Download', '下载'],
  edit: ['Edit', '编辑'],
  loadMore: ['Load more', '加载更多'],
  loading: ['Loading', '正在加载'],
  name: ['Name', '名称'],
  password: ['Password', '密码'],
  publish: ['Publish', '发布'],
  remove: ['Remove', '移除'],
  retry: ['Try again', '重试'],
  save: ['Save', '保存'],
  saved: ['Saved', '已保存'],
  settings: ['Settings', '设置'],
  search: ['Search', '搜索'],
  searchAll: ['Search everything', '全局搜索'],
  username: ['Username', '用户名'],
})

export const statusNames = texts({
  queued: ['Queued', '排队中'],
  running: ['Running', '执行中'],
  waiting: ['Waiting', '等待中'],
  succeeded: ['Succeeded', '成功'],
  failed: ['Failed', '失败'],
  timed_out: ['Timed out', '超时'],
  cancelled: ['Cancelled', '已取消'],
  interrupted: ['Interrupted', '已中断'],
  skipped: ['Skipped', '已跳过'],
} satisfies Record<Schemas['Status'], Pair>)

export const taskStateNames = texts({
  started: ['Running', '运行中'],
  stopped: ['Stopped', '已停止'],
  draft: ['Draft', '草稿'],
} satisfies Record<Schemas['TaskState'], Pair>)

export const roleNames = texts({
  admin: ['Administrator', '管理员'],
  member: ['Member', '成员'],
  auditor: ['Auditor', '审计员'],
} satisfies Record<Schemas['Role'], Pair>)

export const teamRoleNames = texts({
  admin: ['Admin', '管理员'],
  editor: ['Editor', '编辑者'],
  viewer: ['Viewer', '查看者'],
} satisfies Record<Schemas['TeamRole'], Pair>)

/** From the lowest up. */
export const levelNames = texts({
  internal: ['Internal', '内部'],
  confidential: ['Confidential', '秘密'],
  secret: ['Secret', '机密'],
  top_secret: ['Top secret', '绝密'],
} satisfies Record<Schemas['Sensitivity'], Pair>)

/** Each in itself. */
export const languageNames = { zh: '中文', en: 'English' }

import { Bot, Globe, ListChecks } from '@lucide/vue'
import type { Component } from 'vue'
import { api } from '@/api'
import type { Schemas } from '@/api/types'
import { formatCount } from '@/common/format'
import { plural, texts } from '@/language'

export type Listing = Schemas['Listing']
export type Template = Schemas['Template']
export type Plaza = 'task' | 'agent'

export const KIND_ICONS: Record<Listing['kind'], Component> = { task: ListChecks, agent: Bot, outside: Globe }

export const at = (id: string) => ({ params: { path: { id } } })
export const plazaOf = (kind: Listing['kind']): Plaza => (kind === 'task' ? 'task' : 'agent')

export const readListing = (id: string, version?: number) =>
  api.get('/templates/{id}', { params: { path: { id }, query: { version } } })
export type ListingDetail = Awaited<ReturnType<typeof readListing>>

export const plazaNames = texts({ task: ['Task plaza', '任务广场'], agent: ['Agent plaza', '智能体广场'] })

export const plazaWords = texts({
  importTask: ['Import as my task', '导入为我的任务'],
  use: ['Use it', '直接使用'],
  copyAgent: ['Copy and edit', '复制并编辑'],
  api: ['API docs', 'API 文档'],
  fromFile: ['Import from a file', '从文件导入'],
  register: ['Register an outside API', '登记外部 API'],
  details: ['Details', '查看详情'],
  editCard: ['Edit its card', '修改介绍'],
  does: ['What it does', '它做什么'],
  touches: ['What it will touch', '它会接触什么'],
  needs: ['What you will fill in', '需要你补充的内容'],
  history: ['History', '操作记录'],
  description: ['Description', '说明'],
  category: ['Category', '分类'],
  tags: ['Tags', '标签'],
  contributor: ['Contributor', '贡献者'],
  provider: ['Provider', '提供方'],
  outside: ['Outside API', '外部 API'],
  shipped: ['Built in', '内置'],
  withdrawn: ['Withdrawn', '已下架'],
  version: (number: number) => [`Version ${number}`, `第 ${number} 版`],
  uses: (count: number) => [plural(count, 'use'), `使用 ${formatCount(count)} 次`],
})

import { AppWindow, BookOpen, Bot, File, Folder, ListChecks, Plug, Settings, Store } from '@lucide/vue'
import type { Component } from 'vue'
import type { RouteLocationRaw } from 'vue-router'
import { api, everything } from '@/api'
import { TABS } from '@/harness/tabs'
import { linkToPassage } from '@/knowledge/knowledge'
import { taskStateNames, words } from '@/language/words'
import { say } from '@/language'
import { listingPath } from '@/plaza/links'
import { excerpt } from './excerpt'
import { listedPages } from './pages'

export interface Hit {
  icon: Component
  title: string
  detail: string
  excerpt?: string
  to: RouteLocationRaw
}

export interface Found {
  q: string
  hits: Hit[]
  /** Why the embedding model did not serve. */
  keywordOnly?: string | null
}

const MOST = 6

const taskHit = (id: string, title: string, more = ''): Hit => ({
  icon: ListChecks,
  title,
  detail: say(['Task', '任务']) + more,
  to: `/tasks/${id}`,
})
const agentHit = (id: string, title: string): Hit => ({
  icon: Bot,
  title,
  detail: say(['Agent', '智能体']),
  to: `/agents/${id}`,
})

/** Pages, tasks, agents, connections, files, the plazas' templates and the harness's tabs. With nothing typed, the pages. */
export async function search(q: string): Promise<Found> {
  const matches = (text: string) => text.toLowerCase().includes(q.toLowerCase())
  const pages = listedPages()
    .filter(({ meta }) => meta.title.some(matches))
    .map(({ path, meta }) => ({ icon: AppWindow, title: say(meta.title), detail: say(['Page', '页面']), to: path }))
  if (!q) return { q, hits: pages }

  const query = { q, limit: MOST }
  const [tasks, agents, connections, files, templates] = await Promise.all([
    api.get('/tasks', { params: { query } }),
    everything((query) => api.get('/agents', { params: { query } })),
    everything((query) => api.get('/connections', { params: { query } })),
    api.get('/files', { params: { query } }),
    api.get('/templates', { params: { query } }),
  ])
  const hits = [
    ...tasks.items
      .sort((a, b) => Number(matches(b.name ?? '')) - Number(matches(a.name ?? '')))
      .map(({ id, name = '', state }) => taskHit(id, name, ` · ${taskStateNames[state]}`)),
    ...agents
      .filter(({ name = '' }) => matches(name))
      .slice(0, MOST)
      .map(({ id, name = '' }) => agentHit(id, name)),
    ...connections
      .filter(({ name }) => matches(name))
      .slice(0, MOST)
      .map(({ name }) => ({
        icon: Plug,
        title: name,
        detail: say(['Connection', '连接']),
        to: { path: '/configuration/connections', query: { q: name } },
      })),
    ...files.items.map(({ path, name, kind }) => ({
      icon: kind === 'folder' ? Folder : File,
      title: path,
      detail: say(kind === 'folder' ? ['Folder', '文件夹'] : ['File', '文件']),
      to: { path: '/configuration/files', query: kind === 'folder' ? { folder: path } : { q: name } },
    })),
    ...templates.items.map((listing) => ({
      icon: Store,
      title: listing.name,
      detail: say(listing.kind === 'task' ? ['Task plaza', '任务广场'] : ['Agent plaza', '智能体广场']),
      to: listingPath(listing),
    })),
    ...pages,
    ...Object.entries(TABS)
      .filter(([, title]) => title.some(matches))
      .map(([tab, title]) => ({ icon: Settings, title: say(title), detail: words.settings, to: `/harness/${tab}` })),
  ]
  return { q, hits }
}

/** By words or meaning. It may wait for an embedding model, so it follows the hits by name. */
export async function searchContents(q: string): Promise<Found> {
  if (!q) return { q, hits: [] }
  const { tasks, agents, passages, keyword_only } = await api.get('/search', { params: { query: { q } } })
  const hits = [
    ...tasks.map(({ id, name }) => taskHit(id, name)),
    ...agents.map(({ id, name }) => agentHit(id, name)),
    ...passages.map((passage) => ({
      icon: BookOpen,
      title: passage.document,
      excerpt: excerpt(passage.text, q),
      detail: `${say(['Knowledge', '知识库'])} · ${passage.collection}`,
      to: linkToPassage(passage),
    })),
  ]
  return { q, hits, keywordOnly: keyword_only }
}

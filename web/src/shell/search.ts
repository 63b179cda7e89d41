import { AppWindow, Bot, File, Folder, ListChecks, Plug } from '@lucide/vue'
import type { Component } from 'vue'
import type { RouteLocationRaw } from 'vue-router'
import { api, everything } from '@/api'
import { taskStateNames } from '@/language/words'
import { say } from '@/language'
import { listedPages } from './pages'

export interface Hit {
  icon: Component
  title: string
  detail: string
  to: RouteLocationRaw
}

const MOST = 6

/** Pages, tasks, agents, connections and files. With nothing typed, the pages. */
export async function search(q: string): Promise<Hit[]> {
  const matches = (text: string) => text.toLowerCase().includes(q.toLowerCase())
  const pages = listedPages()
    .filter(({ meta }) => meta.title.some(matches))
    .map(({ path, meta }) => ({ icon: AppWindow, title: say(meta.title), detail: say(['Page', '页面']), to: path }))
  if (!q) return pages

  const query = { q, limit: MOST }
  const [tasks, agents, connections, files] = await Promise.all([
    api.get('/tasks', { params: { query } }),
    everything((query) => api.get('/agents', { params: { query } })),
    everything((query) => api.get('/connections', { params: { query } })),
    api.get('/files', { params: { query } }),
  ])
  return [
    ...tasks.items.map(({ id, name = '', state }) => ({
      icon: ListChecks,
      title: name,
      detail: `${say(['Task', '任务'])} · ${taskStateNames[state]}`,
      to: `/tasks/${id}`,
    })),
    ...agents
      .filter(({ name = '' }) => matches(name))
      .slice(0, MOST)
      .map(({ id, name = '' }) => ({ icon: Bot, title: name, detail: say(['Agent', '智能体']), to: `/agents/${id}` })),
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
    ...pages,
  ]
}

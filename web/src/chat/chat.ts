// One conversation with its turns. A new one is made on the server only with its first message.

import { shallowReactive } from 'vue'
import { api } from '@/api'
import { ApiError } from '@/api/error'
import type { Run, Schemas } from '@/api/types'
import type { Message } from './parts'

export type Conversation = Schemas['Conversation']
export type Settings = Partial<Pick<Conversation, 'agent' | 'approval' | 'mode' | 'mounts'>>
export type Chat = ReturnType<typeof openChat>

const TURNS_AT_ONCE = 20

export function openChat(id: string, settings: Settings = {}) {
  const chat = shallowReactive({
    id,
    settings,
    title: '',
    /** The oldest first. */
    turns: [] as Run[],
    /** Leads to the turns before those. */
    cursor: undefined as string | undefined,
    isLoaded: !id,
    error: undefined as unknown,
    refresh,
    loadEarlier,
    change,
    send,
    stop,
    note,
  })
  const path = () => ({ id: chat.id })
  const page = (cursor?: string) =>
    api.get('/conversations/{id}/messages', { params: { path: path(), query: { limit: TURNS_AT_ONCE, cursor } } })

  function take({ id, title, agent, approval, mode, mounts }: Conversation) {
    Object.assign(chat, { id, title, settings: { agent, approval, mode, mounts } })
  }

  /** Adds turns, or later states of them. Ids rise with time. */
  function note(...runs: Run[]) {
    const turns = new Map(chat.turns.map((turn) => [turn.id, turn]))
    for (const run of runs) if (run.seq > (turns.get(run.id)?.seq ?? -1)) turns.set(run.id, run)
    chat.turns = [...turns.values()].sort((one, other) => (one.id < other.id ? -1 : 1))
  }

  /** Another tab may have gone on with it. */
  async function refresh() {
    if (!chat.id) return
    try {
      const [conversation, latest] = await Promise.all([
        api.get('/conversations/{id}', { params: { path: path() } }),
        page(),
      ])
      const isJoined = latest.items.some(({ id }) => chat.turns.some((turn) => turn.id === id))
      if (!isJoined && (latest.next || !chat.isLoaded))
        Object.assign(chat, { turns: [], cursor: latest.next ?? undefined })
      take(conversation)
      note(...latest.items)
      Object.assign(chat, { isLoaded: true, error: undefined })
    } catch (error) {
      chat.error = error
    }
  }

  async function loadEarlier() {
    const { items, next } = await page(chat.cursor)
    chat.cursor = next ?? undefined
    note(...items)
  }

  async function change(body: Settings) {
    if (chat.id) take(await api.patch('/conversations/{id}', { params: { path: path() }, body }))
    else chat.settings = { ...chat.settings, ...body }
  }

  async function send(body: Message) {
    if (!chat.id) take(await api.post('/conversations', { body: chat.settings }))
    try {
      note(await api.post('/conversations/{id}/messages', { params: { path: path() }, body }))
      if (!chat.title) void refresh()
    } catch (error) {
      // It may have arrived after all, or another tab may have been first.
      void refresh()
      throw error
    }
  }

  async function stop({ id }: Run) {
    try {
      note(await api.post('/runs/{id}/cancel', { params: { path: { id } } }))
    } catch (error) {
      if (!(error instanceof ApiError && error.code === 'run_ended')) throw error
    }
  }

  void refresh()
  return chat
}

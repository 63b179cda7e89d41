// Where a conversation has been compacted, kept current while it is open.

import { useIntervalFn } from '@vueuse/core'
import { computed, watch } from 'vue'
import { api } from '@/api'
import type { Chat } from '@/chat/chat'
import { useLoad } from '@/common/load'
import { isLive } from '@/common/status'

const WHILE_BUSY = 1000

export function useCompaction(chat: Chat) {
  const isAnswering = () => chat.turns.some(({ status }) => isLive(status))
  const load = useLoad(
    async () => {
      if (!chat.turns.length) return undefined
      const path = { id: chat.id }
      const state = await api.get('/conversations/{id}/compaction', { params: { path } })
      // No more of them than of turns can be in view.
      const query = { limit: chat.turns.length }
      const summaries = state.through && (await api.get('/conversations/{id}/summaries', { params: { path, query } }))
      return { ...state, summaries: summaries ? summaries.items : [] }
    },
    { on: () => `${chat.turns.length} ${isAnswering()}` },
  )
  const polling = useIntervalFn(() => load.isLoading || load.reload(), WHILE_BUSY, { immediate: false })
  watch(
    () => load.data?.busy && !isAnswering(),
    (isAtWork) => (isAtWork ? polling.resume() : polling.pause()),
  )
  return {
    state: computed(() => load.data),
    /** By the last turn that each stands for. */
    summaries: computed(() => new Map(load.data?.summaries.map((summary) => [summary.through, summary]))),
  }
}

// What outlasts a reload of this tab.

import { createGlobalState, useSessionStorage } from '@vueuse/core'
import { computed, watch } from 'vue'
import { user } from '@/api/login'
import { teamId } from '@/api/space'
import type { Message } from './parts'

export type Draft = Required<Omit<Message, 'woken'>>

function keep<T>(name: string, initial: T) {
  return createGlobalState(() => useSessionStorage<T>(`lingshu.${user.value?.id}.${teamId ?? 'own'}.${name}`, initial))
}

/** The id of the one that the page or the panel showed last. */
export const useLastConversation = keep('conversation', '')

const useDrafts = keep<Record<string, Draft>>('drafts', {})

/** What is not yet sent in a conversation. A new one has no id at first, and takes its draft along when it gets one. */
export function useDraft(id: () => string) {
  const drafts = useDrafts()
  const draft = computed<Draft>({
    get: () => drafts.value[id()] ?? { text: '', attachments: [] },
    set: (draft) => (draft.text || draft.attachments.length ? (drafts.value[id()] = draft) : delete drafts.value[id()]),
  })
  watch(id, (_, before) => {
    draft.value = drafts.value[before] ?? draft.value
    delete drafts.value[before]
  })
  return draft
}

import { shallowRef, watch } from 'vue'
import { openChat, type Settings } from './chat'
import { useLastConversation } from './kept'

/** The conversation in view. `serial` changes when another is opened, but not when a new one gets its id. */
export function useCurrentChat(id: string, settings?: Settings) {
  const current = shallowRef({ chat: openChat(id, settings), serial: 0 })
  const last = useLastConversation()

  function open(id = '', settings?: Settings) {
    if (!id || id !== current.value.chat.id)
      current.value = { chat: openChat(id, settings), serial: current.value.serial + 1 }
  }

  watch(
    () => current.value.chat.id,
    (id) => (last.value = id),
    { immediate: true },
  )
  return { current, open }
}

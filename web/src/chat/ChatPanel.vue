<!-- It floats over any page, and goes on with the conversation that was last in view. -->
<script setup lang="ts">
import { History, Maximize2, SquarePen, X } from '@lucide/vue'
import { ref } from 'vue'
import { useRouter } from 'vue-router'
import IconButton from '@/common/IconButton.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import ChatThread from './ChatThread.vue'
import ConversationList from './ConversationList.vue'
import { useCurrentChat } from './current'
import { useLastConversation } from './kept'
import { chatWords } from './words'

defineEmits<{ close: [] }>()

const t = texts({ panel: ['Chat panel', '对话面板'], page: ['Open as a page', '在页面中打开'] })

const router = useRouter()
const { current, open } = useCurrentChat(useLastConversation().value)
const isListed = ref(false)

function show(id?: string) {
  isListed.value = false
  open(id)
}

const toPage = () => router.push({ path: '/chat', query: { conversation: current.value.chat.id || undefined } })
</script>

<template>
  <!-- Its keys are not for the page beneath, whose shortcuts may delete or undo. -->
  <aside
    class="chat-panel"
    tabindex="-1"
    :aria-label="t.panel"
    @keydown.stop
    @keydown.esc="$event.isComposing || $emit('close')"
  >
    <header class="row">
      <h2 class="grow clip">{{ isListed ? chatWords.conversations : current.chat.title || chatWords.new }}</h2>
      <IconButton :icon="SquarePen" :label="chatWords.new" @click="show()" />
      <IconButton
        :icon="History"
        :label="chatWords.conversations"
        :aria-expanded="isListed"
        @click="isListed = !isListed"
      />
      <IconButton :icon="Maximize2" :label="t.page" @click="toPage" />
      <IconButton :icon="X" :label="words.close" @click="$emit('close')" />
    </header>
    <ConversationList v-if="isListed" :chat="current.chat" class="list" @open="show" />
    <ChatThread v-else :key="current.serial" :chat="current.chat" />
  </aside>
</template>

<style scoped>
.chat-panel {
  --gutter: 14px;
  position: fixed;
  z-index: 20;
  right: 16px;
  bottom: 16px;
  display: flex;
  flex-direction: column;
  width: min(470px, 100vw - 32px);
  height: min(720px, 100vh - 84px);
  border: 1px solid var(--line);
  border-radius: 14px;
  outline: none;
  background: var(--surface);
  box-shadow: 0 12px 40px #00000030;
}
header {
  flex: none;
  gap: 2px;
  padding: 8px 8px 8px 16px;
  border-bottom: 1px solid var(--line);
}
.list {
  padding-top: 10px;
}
</style>

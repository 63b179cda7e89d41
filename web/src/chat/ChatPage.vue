<!-- `?conversation=ID` opens one, and `?agent=NAME` begins one with that agent. -->
<script setup lang="ts">
import { PanelLeft, SquarePen } from '@lucide/vue'
import { useMediaQuery } from '@vueuse/core'
import { NButton } from 'naive-ui'
import { computed, ref, watch } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import IconButton from '@/common/IconButton.vue'
import ChatThread from './ChatThread.vue'
import ConversationList from './ConversationList.vue'
import { useCurrentChat } from './current'
import { chatWords } from './words'

const [route, router] = [useRoute(), useRouter()]
const inAddress = () => String(route.query.conversation ?? '')
const settings = () => ({ agent: route.query.agent?.toString() })
const { current, open } = useCurrentChat(inAddress(), settings())
const chat = computed(() => current.value.chat)

const isNarrow = useMediaQuery('(max-width: 900px)')
const isListed = ref(!isNarrow.value)
watch(isNarrow, (narrow) => (isListed.value = !narrow))

watch(
  () => route.fullPath,
  () => route.path === '/chat' && open(inAddress(), settings()),
)
watch(
  () => chat.value.id,
  (id) => id && id !== inAddress() && router.replace({ query: { conversation: id } }),
)

function show(id?: string) {
  if (isNarrow.value) isListed.value = false
  void router.push({ query: { conversation: id } })
}
</script>

<template>
  <div class="chat-page" :class="{ narrow: isNarrow }">
    <div v-if="isNarrow && isListed" class="shade" @click="isListed = false" />
    <aside v-if="isListed" :aria-label="chatWords.conversations">
      <NButton secondary type="primary" class="new" @click="show()">
        <template #icon><SquarePen :size="16" /></template>
        {{ chatWords.new }}
      </NButton>
      <ConversationList :chat="chat" @open="show" />
    </aside>
    <div class="grow open">
      <header class="row">
        <IconButton
          :icon="PanelLeft"
          :label="chatWords.conversations"
          :aria-expanded="isListed"
          @click="isListed = !isListed"
        />
        <IconButton v-if="!isListed" :icon="SquarePen" :label="chatWords.new" @click="show()" />
        <h2 class="clip">{{ chat.title }}</h2>
      </header>
      <ChatThread :key="current.serial" :chat="chat" />
    </div>
  </div>
</template>

<style scoped>
.chat-page {
  position: relative;
  display: flex;
  height: 100%;
  background: var(--surface);
}
aside,
.open {
  display: flex;
  flex-direction: column;
}
aside {
  flex: none;
  width: 256px;
  border-right: 1px solid var(--line);
  background: var(--sunken);
}
.narrow aside,
.shade {
  position: absolute;
  z-index: 2;
  inset: 0;
}
.shade {
  background: #0000004d;
}
.new {
  flex: none;
  margin: 10px 10px 8px;
}
header {
  flex: none;
  gap: 2px;
  height: 46px;
  padding: 0 10px;
}
header > button {
  flex: none;
  color: var(--muted);
}
h2 {
  margin-left: 4px;
  font-weight: 500;
}
</style>

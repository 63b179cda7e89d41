<script setup lang="ts">
import { Brain, CopyPlus, MessageSquare, Pencil, Trash2 } from '@lucide/vue'
import { NButton } from 'naive-ui'
import IconButton from '@/common/IconButton.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import type { Agent } from './agents'
import IdentityCard from './IdentityCard.vue'

/** It is `wide` at the head of the agent's own page. */
defineProps<{ agent: Agent; wide?: boolean }>()
defineEmits<{ delete: [] }>()

const t = texts({
  chat: ['Chat with it', '与它对话'],
  memory: ['Memory', '记忆'],
  duplicate: ['Duplicate', '复制'],
})
</script>

<template>
  <IdentityCard :agent="agent" :wide="wide">
    <NButton size="small" secondary type="primary" @click="$router.push({ path: '/chat', query: { agent: agent.id } })">
      <template #icon><MessageSquare :size="14" /></template>{{ t.chat }}
    </NButton>
    <span class="spacer" />
    <IconButton :icon="Brain" :label="t.memory" @click="$router.push(`/memory?agent=${agent.id}`)" />
    <IconButton v-if="!wide" :icon="Pencil" :label="words.edit" @click="$router.push(`/agents/${agent.id}`)" />
    <IconButton :icon="CopyPlus" :label="t.duplicate" @click="$router.push(`/agents/new?like=${agent.id}`)" />
    <IconButton v-if="!wide && !agent.default" :icon="Trash2" :label="words.delete" @click="$emit('delete')" />
  </IdentityCard>
</template>

<style scoped>
.spacer {
  flex: 1 0 8px;
}
</style>

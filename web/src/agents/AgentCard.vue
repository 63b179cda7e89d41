<script setup lang="ts">
import { Archive, ArchiveRestore, Brain, CopyPlus, MessageSquare, Pencil, Share2, Trash2 } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { defineAsyncComponent, ref } from 'vue'
import { canEdit } from '@/api/space'
import { useFeedback } from '@/common/feedback'
import IconButton from '@/common/IconButton.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import { markWords, setArchived } from '@/teams/marks'
import type { Agent } from './agents'
import IdentityCard from './IdentityCard.vue'

const PublishDialog = defineAsyncComponent(() => import('@/plaza/publish/PublishDialog.vue'))

/** It is `wide` at the head of the agent's own page. */
const props = defineProps<{ agent: Agent; wide?: boolean }>()
const emit = defineEmits<{ delete: []; changed: [] }>()

const t = texts({
  chat: ['Chat with it', '与它对话'],
  memory: ['Memory', '记忆'],
  duplicate: ['Duplicate', '复制'],
})

const [{ attempt }, isPublishing] = [useFeedback(), ref(false)]

async function toggleArchived() {
  const { id, archived } = props.agent
  if (await attempt(() => setArchived('agents', id, !archived), archived ? markWords.unarchived : markWords.archived))
    emit('changed')
}
</script>

<template>
  <IdentityCard :agent="agent" :wide="wide">
    <template v-if="canEdit" #default>
      <NButton
        v-if="!agent.archived"
        size="small"
        secondary
        type="primary"
        @click="$router.push({ path: '/chat', query: { agent: agent.id } })"
      >
        <template #icon><MessageSquare :size="14" /></template>{{ t.chat }}
      </NButton>
      <span class="spacer" />
      <IconButton :icon="Brain" :label="t.memory" @click="$router.push(`/memory?agent=${agent.id}`)" />
      <IconButton v-if="!wide" :icon="Pencil" :label="words.edit" @click="$router.push(`/agents/${agent.id}`)" />
      <IconButton :icon="CopyPlus" :label="t.duplicate" @click="$router.push(`/agents/new?like=${agent.id}`)" />
      <IconButton :icon="Share2" :label="words.publish" @click="isPublishing = true" />
      <PublishDialog v-if="isPublishing" :id="agent.id" kind="agent" @close="isPublishing = false" />
      <IconButton
        v-if="!agent.default"
        :icon="agent.archived ? ArchiveRestore : Archive"
        :label="agent.archived ? markWords.unarchive : markWords.archive"
        @click="toggleArchived"
      />
      <IconButton v-if="!wide && !agent.default" :icon="Trash2" :label="words.delete" @click="$emit('delete')" />
    </template>
  </IdentityCard>
</template>

<style scoped>
.spacer {
  flex: 1 0 8px;
}
</style>

<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui'
import { api } from '@/api'
import { canEdit } from '@/api/space'
import type { Schemas } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import { formatBytes, formatTime } from '@/common/format'
import { texts } from '@/language'
import { useWhose } from './memory'
import { describeFailure } from '@/language/server/failure'

const props = defineProps<{ id: string; memory: Schemas['Memory'] }>()
const emit = defineEmits<{ begun: [] }>()

const t = texts({
  size: (size: string, due: string, most: string) => [
    `${size}. The agent’s model condenses it past ${due}, and it is full at ${most}.`,
    `已用 ${size}。超过 ${due} 后由智能体的模型自动整理，上限为 ${most}。`,
  ],
  condense: ['Condense now', '立即整理'],
  condensing: ['Condensing', '正在整理'],
  failed: (time: string) => [
    `At ${time} some or all of it could not be condensed, and was left as it was.`,
    `${time} 的整理未能全部完成，未整理的内容保持原样。`,
  ],
})

const whose = useWhose().value
const { attempt } = useFeedback()

async function condense() {
  await attempt(() => api.post('/agents/{id}/memory/condense', { params: { path: { id: props.id }, query: whose } }))
  emit('begun')
}
</script>

<template>
  <div class="row size">
    <span class="small muted grow">
      {{ t.size(formatBytes(memory.bytes), formatBytes(memory.condense_at_bytes), formatBytes(memory.most_bytes)) }}
    </span>
    <NButton v-if="canEdit" size="small" quaternary :loading="memory.condensing" @click="condense">
      {{ memory.condensing ? t.condensing : t.condense }}
    </NButton>
  </div>
  <NAlert v-if="memory.failure && memory.tried_at && !memory.condensing" type="warning">
    <p>{{ t.failed(formatTime(memory.tried_at)) }}</p>
    <p>{{ describeFailure(memory.failure) }}</p>
  </NAlert>
</template>

<style scoped>
.size {
  padding: 4px 4px 4px 12px;
  border-radius: 6px;
  background: var(--sunken);
}
</style>

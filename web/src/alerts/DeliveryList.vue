<!-- How an alert fared in each of its task's channels. -->
<script setup lang="ts">
import { NButton } from 'naive-ui'
import { api } from '@/api'
import { canEdit } from '@/api/space'
import type { Schemas } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import { isLive } from '@/common/status'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import { excerpt } from '@/language/server/failure'

type Delivery = Schemas['Delivery']

defineProps<{ deliveries: Delivery[] }>()
const emit = defineEmits<{ changed: [] }>()

const t = texts({
  deliveries: ['Deliveries', '发送情况'],
  sent: ['Sent', '已发送'],
  sending: ['Sending', '发送中'],
  retrying: ['Will try again', '稍后重试'],
  uncertain: ['May not have arrived', '不确定是否送达'],
  failed: ['Not sent', '发送失败'],
  skipped: ['Skipped', '已跳过'],
  recovery: ['Recovery', '恢复通知'],
  again: ['Send again', '重新发送'],
  againTitle: ['Send it again?', '重新发送？'],
  twice: ['It may have arrived already, and would then come twice.', '这条消息可能已经送达，重新发送会收到两次。'],
})

const TONES = {
  sent: 'good',
  sending: 'accent',
  retrying: 'warn',
  uncertain: 'warn',
  failed: 'bad',
  skipped: 'idle',
} as const

function stateOf({ status, uncertain, error }: Delivery): keyof typeof TONES {
  if (isLive(status)) return error ? 'retrying' : 'sending'
  if (status === 'skipped') return status
  return status === 'succeeded' ? 'sent' : uncertain ? 'uncertain' : 'failed'
}

const { attempt, confirm } = useFeedback()

async function sendAgain({ run, uncertain }: Delivery) {
  if (uncertain && !(await confirm(t.againTitle, t.twice, t.again))) return
  await attempt(() => api.post('/runs/{id}/resume', { params: { path: { id: run } }, body: { action: 'retry' } }))
  emit('changed')
}
</script>

<template>
  <ul class="small" :aria-label="t.deliveries">
    <li v-for="one in deliveries" :key="one.run">
      <ToneTag :tone="TONES[stateOf(one)]">{{ t[stateOf(one)] }}</ToneTag>
      <RouterLink :to="`/runs/${one.run}`">{{ one.channel }}</RouterLink>
      <span v-if="one.kind === 'recovered'" class="muted">{{ t.recovery }}</span>
      <span v-if="one.error" class="muted error">{{ excerpt(one.error) }}</span>
      <NButton v-if="canEdit && ['failed', 'uncertain'].includes(stateOf(one))" size="tiny" @click="sendAgain(one)">
        {{ t.again }}
      </NButton>
    </li>
  </ul>
</template>

<style scoped>
ul {
  display: grid;
  gap: 4px;
  margin: 4px 0 0;
  padding: 8px 0 0;
  border-top: 1px solid var(--line);
  list-style: none;
}
li {
  display: flex;
  gap: 8px;
  align-items: baseline;
}
li > :not(.error) {
  flex: none;
}
</style>

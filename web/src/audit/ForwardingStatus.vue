<script setup lang="ts">
import { api } from '@/api'
import type { Schemas } from '@/api/types'
import { formatTime } from '@/common/format'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import type { Tone } from '@/common/theme'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import { describeFailure } from '@/language/server/failure'

const props = defineProps<{ syslog: Schemas['Syslog'] }>()

const TONES: Record<Schemas['ForwardingState'], Tone> = {
  off: 'idle',
  untried: 'idle',
  working: 'good',
  failing: 'bad',
}
const t = texts({
  off: ['Off', '未启用'],
  untried: ['Nothing sent yet', '尚未发送'],
  working: ['Working', '转发正常'],
  failing: ['Failing', '转发失败'],
  behind: (count: number) => [`Waiting to be sent: ${count}`, `待发送 ${count} 条`],
  sent: (at: string) => [`Last sent at ${at}`, `最近发送于 ${at}`],
  udp: ['UDP cannot tell whether entries arrive.', 'UDP 无法确认记录是否送达。'],
})

const status = useLoad(() => api.get('/audit/forwarding'), { on: () => props.syslog, every: 2000 })
</script>

<template>
  <LoadState v-slot="{ data }" :load="status">
    <div class="small" role="status">
      <p class="row wrap muted">
        <ToneTag :tone="TONES[data.state]">{{ t[data.state] }}</ToneTag>
        <span>{{ t.behind(data.behind) }}</span>
        <span v-if="data.sent_at">{{ t.sent(formatTime(data.sent_at)) }}</span>
        <span v-if="syslog.transport === 'udp'">{{ t.udp }}</span>
      </p>
      <p v-if="data.error" class="bad">{{ describeFailure(data.error) }}</p>
    </div>
  </LoadState>
</template>

<script setup lang="ts">
import { api } from '@/api'
import { formatBytes } from '@/common/format'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import MachineGauges from '@/common/MachineGauges.vue'
import PanelCard from '@/common/PanelCard.vue'
import { texts } from '@/language'

const t = texts({
  title: ['The server now', '服务器当前负载'],
  own: (cpu: number, memory: string) => [
    `Of that, Lingshu uses ${cpu}% CPU and ${memory} for all its tasks together, not this one alone.`,
    `其中灵枢占用 ${cpu}% CPU、${memory} 内存，为所有任务的合计，并非本任务的用量。`,
  ],
})

const host = useLoad(() => api.get('/host'), { every: 3000 })
</script>

<template>
  <PanelCard :title="t.title">
    <LoadState v-slot="{ data }" :load="host">
      <div class="gauges">
        <MachineGauges :host="data" />
      </div>
      <p v-if="data.process.cpu_percent != null && data.process.memory != null" class="small muted">
        {{ t.own(Math.round(data.process.cpu_percent), formatBytes(data.process.memory)) }}
      </p>
    </LoadState>
  </PanelCard>
</template>

<style scoped>
.gauges {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 8px;
}
</style>

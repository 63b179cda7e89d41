<script setup lang="ts">
import { api } from '@/api'
import { formatBytes } from '@/common/format'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PanelCard from '@/common/PanelCard.vue'
import UsageGauge from '@/common/UsageGauge.vue'
import { plural, texts } from '@/language'

const t = texts({
  title: ['The server now', '服务器当前负载'],
  cpu: ['Machine’s CPU', '整机 CPU'],
  memory: ['Machine’s memory', '整机内存'],
  cores: (count: number) => [plural(count, 'core'), `${count} 核`],
  unknown: ['Not available', '无法读取'],
  own: (cpu: number, memory: string) => [
    `Of that, Lingshu uses ${cpu}% CPU and ${memory} for all its tasks together, not this one alone.`,
    `其中灵枢占用 ${cpu}% CPU、${memory} 内存，为所有任务的合计，并非本任务的用量。`,
  ],
})

const host = useLoad(() => api.get('/host'), { every: 3000 })
</script>

<template>
  <PanelCard :title="t.title">
    <LoadState v-slot="{ data: { cpu, memory, process } }" :load="host">
      <div class="gauges">
        <UsageGauge :label="t.cpu" :percent="cpu.percent" :detail="cpu.cores ? t.cores(cpu.cores) : t.unknown" />
        <UsageGauge
          v-if="memory.used != null && memory.total"
          :label="t.memory"
          :percent="(100 * memory.used) / memory.total"
          :detail="`${formatBytes(memory.used)} / ${formatBytes(memory.total)}`"
        />
        <UsageGauge v-else :label="t.memory" :detail="t.unknown" />
      </div>
      <p v-if="process.cpu_percent != null && process.memory != null" class="small muted">
        {{ t.own(Math.round(process.cpu_percent), formatBytes(process.memory)) }}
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

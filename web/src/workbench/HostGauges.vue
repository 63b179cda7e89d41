<script setup lang="ts">
import { api } from '@/api'
import type { Schemas } from '@/api/types'
import { formatBytes } from '@/common/format'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PanelCard from '@/common/PanelCard.vue'
import UsageGauge from '@/common/UsageGauge.vue'
import { plural, texts } from '@/language'

const t = texts({
  title: ['Resources', '系统资源'],
  scope: ['The whole machine, now', '整台服务器的实时用量'],
  memory: ['Memory', '内存'],
  noGpu: ['No GPU', '无 GPU'],
  cores: (count: number) => [plural(count, 'core'), `${count} 核`],
})

const host = useLoad(() => api.get('/host'), { every: 2000 })
const percent = ({ used, total }: Schemas['Host']['memory']) => (used != null && total ? (used / total) * 100 : null)
const share = (used?: number | null, total?: number | null) =>
  used != null && total ? `${formatBytes(used)} / ${formatBytes(total)}` : ''
const describeGpu = ({ name, memory_used, memory_total }: Schemas['Host']['gpus'][number]) =>
  [name, share(memory_used, memory_total)].filter(Boolean).join(' · ')
</script>

<template>
  <PanelCard :title="t.title">
    <template #aside>
      <span class="small muted">{{ t.scope }}</span>
    </template>
    <LoadState v-slot="{ data: { cpu, memory, gpus } }" :load="host">
      <div class="gauges">
        <UsageGauge label="CPU" :percent="cpu.percent" :detail="cpu.cores ? t.cores(cpu.cores) : ''" />
        <UsageGauge :label="t.memory" :percent="percent(memory)" :detail="share(memory.used, memory.total)" />
        <UsageGauge
          v-for="(gpu, index) in gpus"
          :key="index"
          :label="gpus.length > 1 ? `GPU ${index}` : 'GPU'"
          :percent="gpu.percent"
          :detail="describeGpu(gpu)"
        />
        <UsageGauge v-if="!gpus.length" label="GPU" :detail="t.noGpu" />
      </div>
    </LoadState>
  </PanelCard>
</template>

<style scoped>
.gauges {
  display: grid;
  flex: 1;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: 12px;
  align-content: center;
  padding: 12px 0;
}
</style>

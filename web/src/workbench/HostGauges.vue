<script setup lang="ts">
import { api } from '@/api'
import type { Schemas } from '@/api/types'
import { formatShare } from '@/common/format'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import MachineGauges from '@/common/MachineGauges.vue'
import PanelCard from '@/common/PanelCard.vue'
import UsageGauge from '@/common/UsageGauge.vue'
import { texts } from '@/language'

const t = texts({
  title: ['Resources', '系统资源'],
  scope: ['Now', '实时'],
  noGpu: ['No GPU', '无 GPU'],
})

const host = useLoad(() => api.get('/host'), { every: 2000 })
const describeGpu = ({ name, memory_used, memory_total }: Schemas['Host']['gpus'][number]) =>
  [name, formatShare(memory_used, memory_total)].filter(Boolean).join(' · ')
</script>

<template>
  <PanelCard :title="t.title">
    <template #aside>
      <span class="small muted">{{ t.scope }}</span>
    </template>
    <LoadState v-slot="{ data }" :load="host">
      <div class="gauges">
        <MachineGauges :host="data" />
        <UsageGauge
          v-for="(gpu, index) in data.gpus"
          :key="index"
          :label="data.gpus.length > 1 ? `GPU ${index}` : 'GPU'"
          :percent="gpu.percent"
          :detail="describeGpu(gpu)"
        />
        <UsageGauge v-if="!data.gpus.length" label="GPU" :detail="t.noGpu" />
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

<!-- CPU and memory, as two cells of the caller's grid. -->
<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { plural, texts } from '@/language'
import { formatShare } from './format'
import UsageGauge from './UsageGauge.vue'

defineProps<{ host: Schemas['Host'] }>()
const t = texts({
  cpu: ['Machine’s CPU', '整机 CPU'],
  memory: ['Machine’s memory', '整机内存'],
  cores: (count: number) => [plural(count, 'core'), `${count} 核`],
  unknown: ['Not available', '无法读取'],
})

const percent = ({ used, total }: Schemas['Host']['memory']) => (used != null && total ? (used / total) * 100 : null)
</script>

<template>
  <UsageGauge
    :label="t.cpu"
    :percent="host.cpu.percent"
    :detail="host.cpu.cores ? t.cores(host.cpu.cores) : t.unknown"
  />
  <UsageGauge
    :label="t.memory"
    :percent="percent(host.memory)"
    :detail="formatShare(host.memory.used, host.memory.total) ?? t.unknown"
  />
</template>

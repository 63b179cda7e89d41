<script setup lang="ts">
import type { ChartConfiguration } from 'chart.js'
import { NRadioButton, NRadioGroup } from 'naive-ui'
import { computed, defineAsyncComponent, ref } from 'vue'
import { formatCount } from '@/common/format'
import PanelCard from '@/common/PanelCard.vue'
import { palette } from '@/common/theme'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import { statusNames } from '@/language/words'

const ChartView = defineAsyncComponent(() => import('@/common/ChartView.vue'))

const props = defineProps<{ days: { date: string; succeeded: number; failed: number }[] }>()
const t = texts({ title: ['Runs', '执行趋势'], last: (days: number) => [`${days} days`, `近 ${days} 天`] })

const span = ref(7)
const shown = computed(() => props.days.slice(-span.value))
const lines = computed(() =>
  (['succeeded', 'failed'] as const).map((status) => {
    const counts = shown.value.map((day) => day[status])
    const tone = status === 'failed' ? ('bad' as const) : ('good' as const)
    return { name: statusNames[status], tone, counts, total: counts.reduce((sum, count) => sum + count, 0) }
  }),
)

const chart = computed((): ChartConfiguration => ({
  type: 'line',
  data: {
    labels: shown.value.map(({ date }) => date.slice(5)),
    datasets: lines.value.map(({ name, tone, counts }) => {
      const colour = palette.value[tone]
      const look = { borderColor: colour, pointBackgroundColor: colour, backgroundColor: `${colour}12`, fill: true }
      return { label: name, data: counts, borderWidth: 2, pointRadius: 2, ...look }
    }),
  },
  options: {
    scales: {
      x: { grid: { display: false }, ticks: { maxRotation: 0, autoSkipPadding: 16 } },
      y: { min: 0, border: { display: false }, ticks: { precision: 0, maxTicksLimit: 5 } },
    },
  },
}))
</script>

<template>
  <PanelCard :title="t.title">
    <template #aside>
      <ToneTag v-for="{ name, tone, total } in lines" :key="tone" :tone="tone"
        >{{ name }} {{ formatCount(total) }}</ToneTag
      >
      <NRadioGroup v-model:value="span" size="small">
        <NRadioButton v-for="count in [7, 30]" :key="count" :value="count">{{ t.last(count) }}</NRadioButton>
      </NRadioGroup>
    </template>
    <div class="plot"><ChartView :chart="chart" :label="t.title" /></div>
  </PanelCard>
</template>

<style scoped>
.plot {
  display: grid;
  height: 230px;
}
</style>

<script setup lang="ts">
import type { ChartConfiguration } from 'chart.js'
import { computed, defineAsyncComponent } from 'vue'
import type { Run } from '@/api/types'
import { formatDuration, formatTime } from '@/common/format'
import PanelCard from '@/common/PanelCard.vue'
import { palette } from '@/common/theme'
import { plural, texts } from '@/language'
import { isFailure } from './progress'
import { outcomeOf } from './wording'

const ChartView = defineAsyncComponent(() => import('@/common/ChartView.vue'))

/** `runs` are newest first. */
const props = defineProps<{ runs: Run[] }>()
const emit = defineEmits<{ pick: [run: string] }>()

const t = texts({
  title: ['Trends', '趋势'],
  rate: ['Success rate', '成功率'],
  rateOf: (good: number, all: number) => [`${good} of ${plural(all, 'recent run')}`, `最近 ${all} 次中成功 ${good} 次`],
  mean: ['Average duration', '平均耗时'],
  meanOf: ['Waits included', '含等待时间'],
  chart: (count: number) => [`Duration of the last ${plural(count, 'run')}`, `最近 ${count} 次执行的耗时`],
  note: [
    'Oldest on the left. Cancelled runs are left out, and resumed ones are not timed.',
    '从左到右由早到晚，不含已取消的执行；继续执行过的不计耗时。',
  ],
  empty: ['Trends appear once a run has ended.', '有执行结束后，这里会显示趋势。'],
})

const ended = computed(() => props.runs.filter(({ status }) => status === 'succeeded' || isFailure(status)).reverse())
const good = computed(() => ended.value.filter(({ status }) => status === 'succeeded').length)
const durations = computed(() => ended.value.map((run) => (run.resumed ? 0 : (run.duration_ms ?? 0))))
const timed = computed(() => ended.value.filter(({ resumed }) => !resumed).length)
const mean = computed(() => durations.value.reduce((sum, ms) => sum + ms, 0) / timed.value)

function describeBar(index: number): string {
  const run = ended.value[index]!
  return `${outcomeOf(run).name} · ${formatDuration(run.duration_ms ?? 0)}`
}

const chart = computed((): ChartConfiguration => {
  const backgroundColor = ended.value.map((run) => palette.value[outcomeOf(run).tone])
  return {
    type: 'bar',
    data: {
      labels: ended.value.map((run) => formatTime(run.created_at)),
      datasets: [{ data: durations.value, backgroundColor, maxBarThickness: 14, minBarLength: 4 }],
    },
    options: {
      onClick: (_, [bar]) => bar && emit('pick', ended.value[bar.index]!.id),
      plugins: { tooltip: { callbacks: { label: ({ dataIndex }) => describeBar(dataIndex) } } },
      scales: {
        x: { display: false },
        y: { border: { display: false }, ticks: { maxTicksLimit: 3, callback: (ms) => ms && formatDuration(+ms) } },
      },
    },
  }
})
</script>

<template>
  <PanelCard :title="t.title">
    <template v-if="ended.length">
      <dl>
        <div>
          <dt class="small muted">{{ t.rate }}</dt>
          <dd class="figure">{{ Math.round((100 * good) / ended.length) }}%</dd>
          <dd class="small muted">{{ t.rateOf(good, ended.length) }}</dd>
        </div>
        <div>
          <dt class="small muted">{{ t.mean }}</dt>
          <dd class="figure">{{ timed ? formatDuration(mean) : '–' }}</dd>
          <dd class="small muted">{{ t.meanOf }}</dd>
        </div>
      </dl>
      <div class="bars">
        <ChartView :chart="chart" :label="t.chart(ended.length)" />
      </div>
      <p class="small muted">{{ t.note }}</p>
    </template>
    <p v-else class="muted">{{ t.empty }}</p>
  </PanelCard>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 8px;
}
.figure {
  font-size: 19px;
  font-weight: 600;
}
.bars {
  display: grid;
  height: 110px;
}
</style>

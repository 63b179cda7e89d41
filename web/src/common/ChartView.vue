<!-- Import this with `defineAsyncComponent`: the library is large. -->
<script setup lang="ts">
import { useResizeObserver } from '@vueuse/core'
import type { EChartsOption } from 'echarts'
import { BarChart, LineChart } from 'echarts/charts'
import { GridComponent, TooltipComponent } from 'echarts/components'
import { init, use } from 'echarts/core'
import { SVGRenderer } from 'echarts/renderers'
import { shallowRef, useTemplateRef, watch, watchEffect } from 'vue'
import { palette } from './theme'

use([BarChart, LineChart, GridComponent, TooltipComponent, SVGRenderer])

const props = defineProps<{ option: EChartsOption; label: string }>()
const emit = defineEmits<{ pick: [index: number] }>()

const element = useTemplateRef('element')
const chart = shallowRef<ReturnType<typeof init>>()

watch([element, palette], ([element, { line, muted, surface, text }], _, onCleanup) => {
  if (!element) return
  const axis = {
    axisLine: { lineStyle: { color: line } },
    axisTick: { show: false },
    axisLabel: { color: muted, fontSize: 11 },
    splitLine: { lineStyle: { color: line, type: 'dashed' } },
  }
  const made = init(element, {
    animation: false,
    textStyle: { fontFamily: getComputedStyle(element).fontFamily },
    grid: { left: 4, right: 8, top: 12, bottom: 4 },
    tooltip: { backgroundColor: surface, borderColor: line, textStyle: { color: text, fontSize: 12 } },
    categoryAxis: axis,
    valueAxis: axis,
  })
  made.on('click', ({ dataIndex }) => emit('pick', dataIndex))
  chart.value = made
  onCleanup(() => made.dispose())
})
watchEffect(() => chart.value?.setOption(props.option, { replaceMerge: 'series' }))
useResizeObserver(element, () => chart.value?.resize())
</script>

<template>
  <div ref="element" class="chart" role="img" :aria-label="label" />
</template>

<style scoped>
.chart {
  min-width: 0;
  overflow: hidden;
}
</style>

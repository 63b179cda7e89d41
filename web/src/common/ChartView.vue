<!-- Import this with `defineAsyncComponent`, so that the page shows before the library has come. -->
<script setup lang="ts">
import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
  type ChartConfiguration,
} from 'chart.js'
import { useTemplateRef, watch } from 'vue'
import { palette } from './theme'

Chart.register(BarController, BarElement, LineController, LineElement, PointElement)
Chart.register(CategoryScale, LinearScale, Filler, Tooltip)
Chart.defaults.set({
  animation: false,
  maintainAspectRatio: false,
  interaction: { mode: 'index', intersect: false },
  font: { family: getComputedStyle(document.body).fontFamily, size: 11 },
})

const props = defineProps<{ chart: ChartConfiguration; label: string }>()
const canvas = useTemplateRef('canvas')
let drawn: Chart | undefined

watch([canvas, palette], ([canvas, { line, muted }], _, onCleanup) => {
  if (!canvas) return
  Chart.defaults.set({ color: muted, borderColor: line })
  drawn = new Chart(canvas, { ...props.chart })
  onCleanup(() => drawn?.destroy())
})

watch(
  () => props.chart,
  ({ data, options }) => drawn && Object.assign(drawn, { data, options }).update(),
)
</script>

<template>
  <div class="chart"><canvas ref="canvas" role="img" :aria-label="label" /></div>
</template>

<style scoped>
.chart {
  position: relative;
  min-width: 0;
  overflow: hidden;
}
</style>

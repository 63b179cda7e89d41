<script setup lang="ts">
import { computed } from 'vue'

/** A null is a day on which nothing was measured, and is left blank. */
const props = defineProps<{ values: (number | null)[]; label: string }>()

const points = computed(() => {
  const highest = Math.max(1, ...props.values.map((value) => value ?? 0))
  const step = 100 / (props.values.length - 1)
  return props.values.flatMap((value, day) => (value === null ? [] : [[day * step, 38 - (value / highest) * 36]]))
})
</script>

<template>
  <svg viewBox="0 0 100 40" preserveAspectRatio="none" role="img">
    <title>{{ label }}</title>
    <path d="M0 40H100" class="floor" />
    <template v-if="points[0]">
      <path :d="`M${points[0][0]} 40L${points.join(' ')}V40Z`" class="area" />
      <path :d="`M${points.join(' ')}`" />
      <path :d="`M${points.at(-1)}h0`" class="today" />
    </template>
  </svg>
</template>

<style scoped>
svg {
  overflow: visible;
}
path {
  fill: none;
  stroke: currentColor;
  stroke-width: 1.5;
  stroke-linecap: round;
  stroke-linejoin: round;
  vector-effect: non-scaling-stroke;
}
.floor {
  stroke: var(--line);
  stroke-width: 1;
}
.area {
  fill: currentColor;
  opacity: 0.1;
  stroke: none;
}
.today {
  stroke-width: 5;
}
</style>

<script setup lang="ts">
import { computed } from 'vue'

/** With no `percent` it is blank, and `detail` says why. */
const props = defineProps<{ label: string; percent?: number | null; detail: string }>()

const ARC = 'M 8 52 A 44 44 0 0 1 96 52'
const tone = computed(() => ((props.percent ?? 0) >= 90 ? 'bad' : (props.percent ?? 0) >= 75 ? 'warn' : 'accent'))
</script>

<template>
  <figure>
    <svg viewBox="0 0 104 58" aria-hidden="true">
      <path :d="ARC" stroke="var(--line)" />
      <path v-if="percent" :d="ARC" :stroke="`var(--${tone})`" pathLength="100" :stroke-dasharray="`${percent} 200`" />
    </svg>
    <strong :class="{ faint: percent == null }">{{ percent == null ? '–' : `${Math.round(percent)}%` }}</strong>
    <figcaption>
      <div>{{ label }}</div>
      <div class="small muted">{{ detail }}</div>
    </figcaption>
  </figure>
</template>

<style scoped>
figure {
  display: grid;
  align-content: start;
  justify-items: center;
  min-width: 0;
  margin: 0;
  text-align: center;
}
svg,
strong {
  grid-area: 1 / 1;
}
svg {
  width: 100%;
  max-width: 124px;
}
path {
  fill: none;
  stroke-width: 8;
  stroke-linecap: round;
  transition: stroke-dasharray 0.6s;
}
strong {
  align-self: end;
  font-size: 19px;
  font-weight: 600;
}
figcaption {
  margin-top: 4px;
}
</style>

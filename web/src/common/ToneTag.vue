<script setup lang="ts">
import type { Tone } from './theme'

defineProps<{ tone: Tone }>()
</script>

<template>
  <span class="tone-tag" :style="{ color: `var(--${tone})`, background: `var(--${tone}-soft)` }"><slot /></span>
</template>

<style scoped>
.tone-tag {
  display: inline-flex;
  flex: none;
  gap: 5px;
  align-items: center;
  padding: 0 8px;
  border-radius: 10px;
  font-size: 12px;
  font-weight: 500;
  line-height: 20px;
  white-space: nowrap;
}
.tone-tag::before {
  content: '';
  width: 6px;
  height: 6px;
  border-radius: 50%;
  background: currentColor;
}
</style>

<script setup lang="ts">
import { NButton } from 'naive-ui'
import type { Component } from 'vue'

defineProps<{ icon: Component; label: string }>()
</script>

<template>
  <NButton quaternary size="small" class="icon-button" :aria-label="label" :title="label">
    <template #icon><component :is="icon" :size="16" /></template>
  </NButton>
</template>

<style scoped>
.icon-button {
  width: var(--n-height);
  padding: 0;
}
</style>

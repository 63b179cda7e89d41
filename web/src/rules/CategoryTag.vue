<script setup lang="ts">
import ToneTag from '@/common/ToneTag.vue'
import { categoryName, categoryTone } from './rules'

defineProps<{ category: string }>()
</script>

<template>
  <ToneTag :tone="categoryTone(category) ?? 'idle'" :class="{ custom: !categoryTone(category) }">
    <span class="clip">{{ categoryName(category) }}</span>
  </ToneTag>
</template>

<style scoped>
.custom {
  --idle: var(--violet);
  --idle-soft: var(--violet-soft);
  max-width: 12em;
}
</style>

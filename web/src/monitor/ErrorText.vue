<script setup lang="ts">
import { translate } from '@/language/server'

defineProps<{ error: string; mild?: boolean }>()
</script>

<template>
  <div class="error-text" :class="{ mild }">
    <p>{{ translate(error) }}</p>
    <slot />
  </div>
</template>

<style scoped>
.error-text {
  padding: 8px 12px;
  border-radius: 6px;
  background: var(--bad-soft);
}
.mild {
  background: var(--idle-soft);
}
p {
  max-height: 11em;
  overflow: auto;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
</style>

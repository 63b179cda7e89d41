<script setup lang="ts">
import { describeFailure } from '@/language/server/failure'

defineProps<{ error: string; mild?: boolean; nameOf?: (step: string) => string }>()
</script>

<template>
  <div class="error-text" :class="{ mild }">
    <p>{{ describeFailure(error, nameOf) }}</p>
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

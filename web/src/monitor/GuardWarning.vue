<script setup lang="ts">
import { ShieldAlert } from '@lucide/vue'
import { describeFailure } from '@/language/server/failure'

defineProps<{ warning: string }>()
</script>

<template>
  <p class="row small warning" role="note"><ShieldAlert :size="15" />{{ describeFailure(warning) }}</p>
</template>

<style scoped>
.warning {
  padding: 6px 12px;
  border-radius: 6px;
  color: var(--warn);
  background: var(--warn-soft);
  overflow-wrap: anywhere;
}
</style>

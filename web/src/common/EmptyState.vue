<script setup lang="ts">
import type { Component } from 'vue'

defineProps<{ icon: Component; title: string; hint?: string }>()
</script>

<template>
  <div class="empty-state">
    <component :is="icon" :size="30" :stroke-width="1.4" class="faint" />
    <strong>{{ title }}</strong>
    <p v-if="hint" class="muted">{{ hint }}</p>
    <div v-if="$slots.default" class="row"><slot /></div>
  </div>
</template>

<style scoped>
.empty-state {
  display: grid;
  gap: 6px;
  place-content: center;
  justify-items: center;
  padding: 36px 16px;
  text-align: center;
}
strong {
  font-weight: 500;
}
p {
  max-width: 44em;
}
.row {
  margin-top: 8px;
}
</style>

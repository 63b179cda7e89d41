<script setup lang="ts">
defineProps<{ pressed: boolean }>()
</script>

<template>
  <button type="button" class="plain toggle-chip" :aria-pressed="pressed"><slot /></button>
</template>

<style scoped>
.toggle-chip {
  min-width: 30px;
  padding: 0 8px;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--surface);
  font-size: 13px;
  line-height: 26px;
  text-align: center;
  white-space: nowrap;
}
.toggle-chip:hover,
.toggle-chip[aria-pressed='true'] {
  border-color: var(--accent);
  color: var(--accent);
}
.toggle-chip[aria-pressed='true'] {
  background: var(--accent-soft);
}
</style>

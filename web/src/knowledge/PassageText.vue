<!-- A passage, under a line that the slot fills. -->
<script setup lang="ts">
defineProps<{ text: string }>()
</script>

<template>
  <div class="passage">
    <div class="row small muted"><slot /></div>
    <p>{{ text }}</p>
  </div>
</template>

<style scoped>
.passage {
  padding: 8px 12px;
  border: 1px solid transparent;
  border-radius: 8px;
  background: var(--sunken);
}
[aria-current='true'] {
  border-color: var(--accent);
  background: var(--accent-soft);
}
p {
  margin-top: 4px;
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
</style>

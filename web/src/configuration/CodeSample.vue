<script setup lang="ts">
import CopyButton from '@/common/CopyButton.vue'

defineProps<{ text: string }>()
</script>

<template>
  <div class="code-sample">
    <pre class="grow">{{ text }}</pre>
    <CopyButton :text="text" />
  </div>
</template>

<style scoped>
.code-sample {
  display: flex;
  padding: 3px 3px 3px 12px;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--sunken);
}
pre {
  padding: 4px 0;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
</style>

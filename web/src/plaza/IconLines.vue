<!-- A list of statements, each behind an icon. The slot stands at a line's end. -->
<script setup lang="ts" generic="T extends { icon: Component; text: string; detail?: string }">
import type { Component } from 'vue'

defineProps<{ lines: T[]; label: string }>()
defineSlots<{ default?(props: { line: T }): unknown }>()
</script>

<template>
  <ul class="plain" :aria-label="label">
    <li v-for="(line, index) in lines" :key="index" class="row">
      <component :is="line.icon" :size="16" class="link" />
      <div class="grow">
        <p>{{ line.text }}</p>
        <p v-if="line.detail" class="small muted">{{ line.detail }}</p>
      </div>
      <slot :line="line" />
    </li>
  </ul>
</template>

<style scoped>
ul {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 8px;
  overflow-wrap: anywhere;
}
li {
  gap: 10px;
  align-items: start;
}
li > .lucide {
  margin-top: 3px;
}
</style>

<!-- The reference's English, in which backticks mark code. -->
<script setup lang="ts">
defineProps<{ text: string }>()
</script>

<template>
  <span lang="en">
    <component :is="index % 2 ? 'code' : 'span'" v-for="(part, index) in text.split('`')" :key="index">{{
      part
    }}</component>
  </span>
</template>

<style scoped>
code {
  padding: 0 3px;
  border-radius: 3px;
  background: var(--idle-soft);
  font-size: 0.92em;
}
</style>

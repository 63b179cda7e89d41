<script setup lang="ts">
import type { Agent } from '../agents'
import FileCard from './FileCard.vue'
import { FILE_NAMES } from './files'

defineProps<{ agent: Agent }>()
defineEmits<{ changed: [] }>()
</script>

<template>
  <div class="files">
    <FileCard v-for="name in FILE_NAMES" :key="name" :agent="agent" :name="name" @changed="$emit('changed')" />
  </div>
</template>

<style scoped>
.files {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(440px, 100%), 1fr));
  gap: 14px;
  align-items: start;
}
</style>

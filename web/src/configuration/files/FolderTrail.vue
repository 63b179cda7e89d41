<script setup lang="ts">
import { ChevronRight } from '@lucide/vue'
import { computed } from 'vue'
import { texts } from '@/language'
import { trail } from './paths'
import { fileWords } from './words'

const props = defineProps<{ folder: string }>()
defineEmits<{ open: [folder: string] }>()

const t = texts({ trail: ['Current folder', '当前位置'] })
const folders = computed(() => [{ name: fileWords.top, path: '' }, ...trail(props.folder)])
</script>

<template>
  <nav class="row wrap" :aria-label="t.trail">
    <template v-for="({ name, path }, index) in folders" :key="path">
      <ChevronRight v-if="index" :size="14" class="faint" />
      <button
        type="button"
        class="plain clip"
        :aria-current="index === folders.length - 1"
        @click="$emit('open', path)"
      >
        {{ name }}
      </button>
    </template>
  </nav>
</template>

<style scoped>
nav {
  gap: 2px 4px;
}
button {
  max-width: 16em;
  color: var(--accent);
}
button[aria-current='true'] {
  color: inherit;
  font-weight: 600;
}
</style>

<!-- A line that opens. What it holds is drawn only then, which keeps a long conversation light. -->
<script setup lang="ts">
import { ChevronRight } from '@lucide/vue'
import { ref } from 'vue'

const isOpen = ref(false)
</script>

<template>
  <div>
    <button type="button" class="plain row head" :aria-expanded="isOpen" @click="isOpen = !isOpen">
      <slot name="head" :is-open="isOpen" />
      <ChevronRight :size="14" class="faint arrow" />
    </button>
    <slot v-if="isOpen" />
  </div>
</template>

<style scoped>
.head {
  width: var(--width, auto);
  max-width: 100%;
  padding: var(--padding, 2px 0);
  border-radius: 8px;
  font-size: 13px;
  white-space: nowrap;
}
.arrow {
  transition: rotate 0.15s;
}
[aria-expanded='true'] .arrow {
  rotate: 90deg;
}
</style>

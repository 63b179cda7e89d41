<!-- Fields that are seldom needed. They unfold when one of them has a problem. -->
<script setup lang="ts">
import { ChevronRight } from '@lucide/vue'
import { useMutationObserver } from '@vueuse/core'
import { onMounted, useTemplateRef } from 'vue'

/** `summary` says what is set among them. */
defineProps<{ title: string; summary?: string }>()

const details = useTemplateRef('details')
let hadFault = false

function revealFaults() {
  const hasFault = !!details.value?.querySelector('.faulty')
  if (details.value && hasFault && !hadFault) details.value.open = true
  hadFault = hasFault
}

onMounted(revealFaults)
useMutationObserver(details, revealFaults, { subtree: true, attributeFilter: ['class'] })
</script>

<template>
  <details ref="details">
    <summary class="row">
      <ChevronRight :size="15" class="muted" />
      <span class="title">{{ title }}</span>
      <span class="small muted clip grow">{{ summary }}</span>
    </summary>
    <div class="stack"><slot /></div>
  </details>
</template>

<style scoped>
summary {
  gap: 4px;
  margin-left: -3px;
  border-radius: 4px;
  cursor: pointer;
}
.title {
  margin-right: 6px;
  font-size: 13px;
  font-weight: 500;
}
[open] > summary {
  margin-bottom: 12px;
}
[open] > summary > .lucide {
  rotate: 90deg;
}
[open] > summary > .clip {
  visibility: hidden;
}
</style>

<script setup lang="ts">
import { ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight } from '@lucide/vue'
import IconButton from '@/common/IconButton.vue'
import { texts } from '@/language'

defineProps<{ label: string; summary: string; last: number }>()
const page = defineModel<number>({ required: true })

const t = texts({
  first: ['First page', '第一页'],
  previous: ['Previous page', '上一页'],
  next: ['Next page', '下一页'],
  last: ['Last page', '最后一页'],
})
</script>

<template>
  <div class="pager row" role="group" :aria-label="label">
    <span class="grow small muted" aria-live="polite">{{ summary }}</span>
    <template v-if="last > 0">
      <IconButton :icon="ChevronsLeft" :label="t.first" :disabled="page === 0" @click="page = 0" />
      <IconButton :icon="ChevronLeft" :label="t.previous" :disabled="page === 0" @click="page--" />
      <IconButton :icon="ChevronRight" :label="t.next" :disabled="page === last" @click="page++" />
      <IconButton :icon="ChevronsRight" :label="t.last" :disabled="page === last" @click="page = last" />
    </template>
  </div>
</template>

<style scoped>
.pager {
  flex: 1 1 280px;
  gap: 0;
}
</style>

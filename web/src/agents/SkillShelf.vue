<!-- A shelf that folds. It lists the first of its skills only, since one API may have thousands. -->
<script setup lang="ts">
import { ChevronRight } from '@lucide/vue'
import { ref, watch } from 'vue'
import type { Skill } from '@/api/types'
import { texts } from '@/language'
import type { Shelf } from './shelves'

const props = defineProps<{ shelf: Shelf; count: string | number; startsOpen: boolean }>()
defineSlots<{ default(props: { skill: Skill }): unknown; before?(): unknown; after?(): unknown }>()

const MOST_SHOWN = 100
const t = texts({
  more: (count: number) => [`${count} more. Search to find them.`, `另有 ${count} 个，请搜索查找。`],
})

const isOpen = ref(props.startsOpen)
watch(
  () => props.startsOpen,
  (now) => (isOpen.value = now),
)
</script>

<template>
  <div role="group" :aria-label="shelf.title">
    <div class="row">
      <slot name="before" />
      <button type="button" class="plain row grow heading" :aria-expanded="isOpen" @click="isOpen = !isOpen">
        <span class="clip">{{ shelf.title }}</span>
        <span class="small muted count">{{ count }}</span>
        <slot name="after" />
        <ChevronRight :size="15" class="muted" />
      </button>
    </div>
    <template v-if="isOpen">
      <slot v-for="skill in shelf.skills.slice(0, MOST_SHOWN)" :key="skill.name" :skill="skill" />
      <p v-if="shelf.skills.length > MOST_SHOWN" class="small muted">{{ t.more(shelf.skills.length - MOST_SHOWN) }}</p>
    </template>
  </div>
</template>

<style scoped>
.heading {
  height: 36px;
  font-weight: 600;
}
.count {
  flex: 1 0 auto;
  font-weight: 400;
}
[aria-expanded='true'] > .lucide {
  rotate: 90deg;
}
p {
  padding: 6px 0;
}
</style>

<!-- Imported skills under their APIs, which stay folded unless a search is on: one API may have thousands. -->
<script setup lang="ts">
import { ChevronRight } from '@lucide/vue'
import { computed, reactive } from 'vue'
import type { Skill } from '@/api/types'
import { texts } from '@/language'

const props = defineProps<{ skills: Skill[]; isSearching: boolean }>()
defineSlots<{ default(props: { skills: Skill[] }): unknown }>()

const MOST_SHOWN = 100
const t = texts({
  more: (count: number) => [`${count} more. Search to find them.`, `另有 ${count} 个，请搜索查找。`],
})

const opened = reactive(new Set<string>())
const sets = computed(() => {
  const all = new Map(props.skills.flatMap(({ set }) => (set ? [[set.id, set] as const] : [])))
  return [...all.values()].map((set) => ({
    ...set,
    skills: props.skills.filter((skill) => skill.set?.id === set.id),
    isOpen: props.isSearching || opened.has(set.id),
  }))
})
</script>

<template>
  <div v-for="set in sets" :key="set.id" class="skill-set" role="group" :aria-label="set.title">
    <button
      type="button"
      class="plain row heading"
      :aria-expanded="set.isOpen"
      :title="`${set.title} (${set.name})`"
      @click="opened.delete(set.id) || opened.add(set.id)"
    >
      <ChevronRight :size="15" class="muted" />
      <span class="clip">{{ set.title }}</span>
      <span class="clip small muted count">{{ set.skills.length }}</span>
    </button>
    <template v-if="set.isOpen">
      <slot :skills="set.skills.slice(0, MOST_SHOWN)" />
      <p v-if="set.skills.length > MOST_SHOWN" class="small muted">{{ t.more(set.skills.length - MOST_SHOWN) }}</p>
    </template>
  </div>
</template>

<style scoped>
.heading {
  gap: 6px;
  width: 100%;
  height: 32px;
  padding: 0 8px;
  font-size: 13px;
  font-weight: 500;
}
.count {
  flex: none;
  font-weight: 400;
}
[aria-expanded='true'] > .lucide {
  rotate: 90deg;
}
p {
  padding: 4px 8px;
}
</style>

<script setup lang="ts">
import { CalendarClock } from '@lucide/vue'
import type { Schemas } from '@/api/types'
import EmptyState from '@/common/EmptyState.vue'
import { formatRelative, formatTime } from '@/common/format'
import PanelCard from '@/common/PanelCard.vue'
import { texts } from '@/language'

defineProps<{ upcoming: Schemas['Dashboard']['upcoming'] }>()
const t = texts({
  title: ['Firing next', '即将触发'],
  none: ['Nothing is due', '没有即将触发的任务'],
  hint: ['Give a task a schedule, and start it.', '给任务设定时间并启动后，会显示在这里。'],
})
</script>

<template>
  <PanelCard :title="t.title">
    <div v-if="upcoming.length" class="firings">
      <RouterLink v-for="{ task, name, at } in upcoming" :key="task" :to="`/tasks/${task}`" class="plain row">
        <time class="muted" :datetime="at">{{ formatTime(at).slice(5, 16) }}</time>
        <span class="grow clip">{{ name }}</span>
        <span class="small muted">{{ formatRelative(at) }}</span>
      </RouterLink>
    </div>
    <EmptyState v-else :icon="CalendarClock" :title="t.none" :hint="t.hint" />
  </PanelCard>
</template>

<style scoped>
.firings {
  max-height: 258px;
  margin: -6px -8px 0;
  overflow: auto;
  font-size: 13px;
}
a.row {
  gap: 12px;
  padding: 6px 8px;
  border-radius: 6px;
}
time {
  flex: none;
  width: 6.2em;
}
a:hover {
  background: var(--idle-soft);
}
</style>

<script setup lang="ts">
import { CalendarClock } from '@lucide/vue'
import { NAlert } from 'naive-ui'
import { computed } from 'vue'
import { api } from '@/api'
import { describeProblem } from '@/api/error'
import type { Task } from '@/api/types'
import EmptyState from '@/common/EmptyState.vue'
import { formatTime, formatWeekday } from '@/common/format'
import { usePages } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PanelCard from '@/common/PanelCard.vue'
import { texts } from '@/language'
import { nextFiring } from '@/tasks/schedule/readings'
import { explainSlot, presentReason } from './slots'
import { stepNamer } from './wording'

const props = defineProps<{ task: Task }>()

const t = texts({
  title: ['Each time that it came due', '每个计划时间点的结果'],
  fine: (time: string) => [`It is started, and next comes due at ${time}.`, `任务已启动，下一个计划时间是 ${time}。`],
  empty: ['It has not come due yet', '还没有到过计划时间'],
  emptyHint: [
    'Each scheduled time is listed here once it has passed, with what became of it.',
    '任务启动后，每到一个计划时间，这里都会记下执行与否及原因。',
  ],
  open: ['Open the run', '查看执行'],
})

const slots = usePages((query) => api.get('/tasks/{id}/slots', { params: { path: { id: props.task.id }, query } }), {
  every: 5000,
})
const reason = computed(() => presentReason(props.task))
const next = computed(() => nextFiring(props.task))
const faults = computed(() => [...(props.task.problems ?? []), ...(props.task.warnings ?? [])].slice(0, 5))

/** Advice is given once, at the latest slot that it fits. */
const rows = computed(() => {
  const nameOf = stepNamer(props.task)
  const given = new Set<string | undefined>()
  return slots.data?.items.map((slot) => {
    const { advice, ...rest } = explainSlot(slot, nameOf)
    const row = { ...slot, ...rest, advice: given.has(advice) ? undefined : advice }
    given.add(advice)
    return row
  })
})
</script>

<template>
  <NAlert :type="reason?.tone === 'warn' || faults.length ? 'warning' : 'info'">
    <template v-if="reason">
      <strong>{{ reason.text }}</strong>
      <p>{{ reason.advice }}</p>
    </template>
    <p v-else-if="next">{{ t.fine(formatTime(next)) }}</p>
    <p v-for="(fault, index) in faults" :key="index">{{ describeProblem(fault) }}</p>
  </NAlert>
  <PanelCard :title="t.title">
    <LoadState :load="slots">
      <template #empty><EmptyState :icon="CalendarClock" :title="t.empty" :hint="t.emptyHint" /></template>
      <ol class="plain">
        <li v-for="(row, index) in rows" :key="index">
          <i :style="{ background: `var(--${row.tone})` }" />
          <time class="muted">{{ formatTime(row.due_at) }} {{ formatWeekday(row.due_at) }}</time>
          <div class="grow">
            <p>{{ row.text }}</p>
            <p v-if="row.advice" class="small muted">{{ row.advice }}</p>
          </div>
          <RouterLink v-if="row.run && row.status" :to="{ query: { run: row.run } }">{{ t.open }}</RouterLink>
        </li>
      </ol>
    </LoadState>
  </PanelCard>
</template>

<style scoped>
strong {
  font-weight: 600;
}
li {
  display: flex;
  gap: 10px;
  align-items: baseline;
  padding: 8px 0;
  border-top: 1px solid var(--line);
  overflow-wrap: anywhere;
}
i {
  flex: none;
  width: 8px;
  height: 8px;
  border-radius: 50%;
}
time {
  min-width: 13.5em;
}
time,
a {
  white-space: nowrap;
}
</style>

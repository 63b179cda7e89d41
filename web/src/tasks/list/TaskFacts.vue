<!-- A card's last result and next firing. -->
<script setup lang="ts">
import { computed } from 'vue'
import type { Task } from '@/api/types'
import { formatClock, formatDate, formatWeekday } from '@/common/format'
import StatusTag from '@/common/StatusTag.vue'
import { texts } from '@/language'
import { excerpt } from '@/language/server/failure'
import { shortClock } from '../schedule/month'
import { nextFiring } from '../schedule/readings'
import RelativeTime from './RelativeTime.vue'

const props = defineProps<{ task: Task }>()

const t = texts({
  last: ['Last run', '上次执行'],
  never: ['Not run yet', '尚未执行'],
  live: (count: number) => [`${count} under way`, `${count} 个进行中`],
  next: ['Next run', '下次执行'],
  stopped: ['Not until started', '启动后执行'],
  over: ['No more to come', '不再执行'],
  failing: ['A trigger is failing', '触发条件异常'],
  triggered: ['When triggered', '等待触发'],
})

const next = computed(() => nextFiring(props.task))
const trouble = computed(() => props.task.watches.find(({ error }) => error)?.error)
const whyNone = computed(() => {
  const { triggers = [], state } = props.task
  if (!triggers.length || state === 'draft') return '–'
  return state === 'stopped' ? t.stopped : triggers.every(({ schedule }) => schedule) ? t.over : t.triggered
})
</script>

<template>
  <dl>
    <div>
      <dt class="small muted clip">
        {{ t.last }}
        <template v-if="task.last_run">· <RelativeTime :at="task.last_run.ended_at" /></template>
      </dt>
      <dd class="row">
        <RouterLink
          v-if="task.last_run"
          class="row"
          :to="`/tasks/${task.id}?run=${task.last_run.id}`"
          :title="excerpt(task.last_run.error ?? '')"
        >
          <StatusTag :status="task.last_run.status" :degraded="task.last_run.degraded" />
        </RouterLink>
        <span v-else-if="!task.live_runs" class="muted">{{ t.never }}</span>
        <RouterLink v-if="task.live_runs" class="clip" :to="`/tasks/${task.id}`">{{
          t.live(task.live_runs)
        }}</RouterLink>
      </dd>
    </div>
    <div>
      <dt class="small muted clip">
        {{ t.next }}
        <template v-if="next">· <RelativeTime :at="next" /></template>
      </dt>
      <dd v-if="trouble">
        <RouterLink class="bad" :to="`/tasks/${task.id}`" :title="excerpt(trouble)">{{ t.failing }}</RouterLink>
      </dd>
      <dd v-else-if="next" class="clip">
        {{ formatDate(next) }} {{ formatWeekday(next) }} {{ shortClock(formatClock(next)) }}
      </dd>
      <dd v-else class="muted">{{ whyNone }}</dd>
    </div>
  </dl>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: 160px 172px;
  gap: 12px;
}
dd {
  font-size: 13px;
  line-height: 22px;
  min-height: 22px;
}
</style>

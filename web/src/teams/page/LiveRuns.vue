<script setup lang="ts">
import { Activity } from '@lucide/vue'
import { apiIn } from '@/api'
import { hrefIn } from '@/api/space'
import EmptyState from '@/common/EmptyState.vue'
import { formatDuration } from '@/common/format'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PanelCard from '@/common/PanelCard.vue'
import StatusTag from '@/common/StatusTag.vue'
import { texts } from '@/language'
import { originNames } from '@/monitor/wording'
import RelativeTime from '@/tasks/list/RelativeTime.vue'

const props = defineProps<{ team: string; news: number }>()

const t = texts({
  title: ['Latest runs', '执行动态'],
  tasks: ['All tasks', '全部任务'],
  none: ['Nothing has run yet', '还没有执行记录'],
})

const runs = useLoad(() => apiIn(props.team).get('/runs', { params: { query: { limit: 8 } } }), {
  on: () => props.news,
})
</script>

<template>
  <PanelCard :title="t.title">
    <template #aside
      ><a class="small" :href="hrefIn(team, '/tasks')">{{ t.tasks }}</a></template
    >
    <LoadState :load="runs">
      <template #empty><EmptyState :icon="Activity" :title="t.none" /></template>
      <template #default="{ data }">
        <ul class="plain">
          <li v-for="run in data.items" :key="run.id" class="row">
            <a class="plain clip" :href="hrefIn(team, `/runs/${run.id}`)">{{ run.name }}</a>
            <span class="grow clip small muted">
              {{ originNames[run.trigger]
              }}<template v-if="run.duration_ms != null"> · {{ formatDuration(run.duration_ms) }}</template>
            </span>
            <RelativeTime class="small muted" :at="run.created_at" />
            <StatusTag :status="run.status" :degraded="run.degraded" />
          </li>
        </ul>
      </template>
    </LoadState>
  </PanelCard>
</template>

<style scoped>
li {
  gap: 10px;
  padding: 7px 0;
  border-top: 1px solid var(--line);
}
li a:hover {
  color: var(--accent);
}
time {
  flex: none;
}
</style>

<script setup lang="ts">
import { History } from '@lucide/vue'
import { NSelect } from 'naive-ui'
import { computed, ref, watch } from 'vue'
import { api } from '@/api'
import type { List, Run, Status, Task } from '@/api/types'
import EmptyState from '@/common/EmptyState.vue'
import { formatDuration, formatTime } from '@/common/format'
import { usePages, type Load } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PanelCard from '@/common/PanelCard.vue'
import { texts } from '@/language'
import { excerpt } from '@/language/server/failure'
import { statusNames } from '@/language/words'
import { originNames, outcomeOf, stepNamer } from './wording'

const props = defineProps<{ task: Task; recent: Load<List<Run>>; shown?: string }>()

const t = texts({
  title: ['History', '执行历史'],
  filter: ['Filter by status', '按状态筛选'],
  all: ['All statuses', '全部状态'],
  empty: ['No runs', '暂无执行记录'],
})

const nameOf = computed(() => stepNamer(props.task))
const status = ref<Status | null>(null)
const options = computed(() =>
  Object.entries(statusNames).flatMap(([value, label]) => (value === 'skipped' ? [] : { value, label })),
)
const runs = usePages(
  (paging) =>
    api.get('/runs', { params: { query: { ...paging, task: props.task.id, status: status.value ?? undefined } } }),
  { on: status, every: 30_000 },
  20,
)
// This list may have grown long, so it is read again only when the recent runs have changed.
watch(() => props.recent.data?.items.map(({ id, status }) => id + status).join(), runs.reload)
</script>

<template>
  <PanelCard :title="t.title">
    <template #aside>
      <NSelect
        v-model:value="status"
        class="filter"
        size="small"
        filterable
        clearable
        :options="options"
        :placeholder="t.all"
        :input-props="{ 'aria-label': t.filter }"
      />
    </template>
    <div class="scroller">
      <LoadState :load="runs">
        <template #empty><EmptyState :icon="History" :title="t.empty" /></template>
        <template #default="{ data }">
          <ol class="plain">
            <li v-for="run in data.items" :key="run.id" :style="{ '--tone': `var(--${outcomeOf(run).tone})` }">
              <RouterLink :to="{ query: { run: run.id } }" :aria-current="run.id === shown">
                <div class="row">
                  <time class="grow">{{ formatTime(run.created_at) }}</time>
                  <span class="status small">{{ outcomeOf(run).name }}</span>
                </div>
                <div class="row small muted">
                  <span class="grow">{{ originNames[run.trigger] }}</span>
                  <span v-if="run.duration_ms != null">{{ formatDuration(run.duration_ms) }}</span>
                </div>
                <p v-if="run.error" class="small muted clip" :title="excerpt(run.error, nameOf)">
                  {{ excerpt(run.error, nameOf) }}
                </p>
              </RouterLink>
            </li>
          </ol>
        </template>
      </LoadState>
    </div>
  </PanelCard>
</template>

<style scoped>
.filter {
  width: 130px;
}
.scroller {
  max-height: 350px;
  margin: 0 -8px -6px;
  overflow: auto;
}
li {
  position: relative;
}
a {
  display: block;
  padding: 5px 8px 5px 26px;
  border-radius: 6px;
  outline-offset: -2px;
  color: inherit;
  font-size: 13px;
}
a:hover {
  background: var(--sunken);
}
a[aria-current='true'] {
  background: var(--accent-soft);
}
li::before,
li:not(:last-child)::after {
  content: '';
  position: absolute;
}
li::before {
  top: 11px;
  left: 9px;
  width: 9px;
  height: 9px;
  border-radius: 50%;
  background: var(--tone);
}
li::after {
  z-index: 1;
  inset: 23px auto -8px 13px;
  border-left: 1px solid var(--line);
}
.status {
  color: var(--tone);
  font-weight: 500;
}
</style>

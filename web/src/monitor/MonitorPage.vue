<script setup lang="ts">
import { CirclePlay } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, shallowRef, useTemplateRef, watch } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { api } from '@/api'
import { canChange } from '@/api/space'
import type { Run } from '@/api/types'
import EmptyState from '@/common/EmptyState.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import { texts } from '@/language'
import HostUsage from './HostUsage.vue'
import RunDialog from './RunDialog.vue'
import RunHistory from './RunHistory.vue'
import RunPanel from './RunPanel.vue'
import RunTrends from './RunTrends.vue'
import SlotList from './SlotList.vue'
import TaskHeader from './TaskHeader.vue'
import TaskMemory from './TaskMemory.vue'
import TriggerTrouble from './TriggerTrouble.vue'

const props = defineProps<{ id: string }>()

const t = texts({
  run: ['Run', '执行详情'],
  slots: ['Why didn’t it run?', '为什么没执行？'],
  following: ['Following the newest run', '自动跟随最新一次执行'],
  follow: ['Follow the newest run', '跟随最新执行'],
  newer: ['Go to the newest run', '查看最新执行'],
  empty: ['This task has not run yet', '此任务还没有执行过'],
  emptyHint: [
    'Its progress, log and results appear here as soon as it runs.',
    '开始执行后，这里会实时显示进度、日志和结果。',
  ],
})

const RECENT_RUNS = 30

const [route, router] = [useRoute(), useRouter()]
const task = useLoad(() => api.get('/tasks/{id}', { params: { path: { id: props.id } } }), { every: 5000 })
const recent = useLoad(() => api.get('/runs', { params: { query: { task: props.id, limit: RECENT_RUNS } } }), {
  every: 2000,
})

const isSlots = computed(() => route.query.tab === 'slots')
const pinned = computed(() => (typeof route.query.run === 'string' && route.query.run) || undefined)
const newest = computed(() => recent.data?.items[0]?.id)
const shown = computed(() => pinned.value ?? newest.value)
const shownSeq = computed(() => recent.data?.items.find(({ id }) => id === shown.value)?.seq)

/** The run dialog is open, with an earlier run's input if it has one. */
const starting = shallowRef<{ input?: Record<string, unknown> }>()

const open = (run: string) => router.push({ query: { run } })

/** A run that someone is reading or typing in is not swept away by the next. */
const hold = () => !pinned.value && router.replace({ query: { run: shown.value } })

// On a narrow screen the history is far below the run that it opens.
const tabs = useTemplateRef('tabs')
watch(shown, () => pinned.value && tabs.value?.scrollIntoView({ block: 'nearest' }))

function started({ id }: Run) {
  void open(id)
  void recent.reload()
}
</script>

<template>
  <div class="page">
    <LoadState v-slot="{ data }" :load="task">
      <TaskHeader :task="data" :revision="recent.data?.items[0]?.status" @changed="task.reload" @run="starting = {}" />
      <TriggerTrouble :task="data" />
      <div class="columns">
        <div class="stack">
          <div ref="tabs" class="tabs row">
            <RouterLink :to="{ query: { run: pinned } }" :aria-current="!isSlots && 'page'">{{ t.run }}</RouterLink>
            <RouterLink :to="{ query: { run: pinned, tab: 'slots' } }" :aria-current="isSlots && 'page'">
              {{ t.slots }}
            </RouterLink>
            <span class="grow" />
            <template v-if="shown && !isSlots">
              <NButton v-if="pinned" size="small" type="primary" text @click="router.push({ query: {} })">
                {{ pinned === newest ? t.follow : t.newer }}
              </NButton>
              <span v-else class="small muted">{{ t.following }}</span>
            </template>
          </div>
          <SlotList v-if="isSlots" :task="data" />
          <div v-else-if="shown" class="stack" @click="hold" @input="hold">
            <RunPanel
              :id="shown"
              :key="shown"
              :task="data"
              :seq="shownSeq"
              @changed="recent.reload"
              @again="starting = { input: $event }"
            />
          </div>
          <div v-else class="card">
            <LoadState :load="recent">
              <EmptyState :icon="CirclePlay" :title="t.empty" :hint="t.emptyHint" />
            </LoadState>
          </div>
        </div>
        <div class="side">
          <RunHistory :task="data" :recent="recent" :shown="isSlots ? undefined : shown" />
          <div class="stack">
            <TaskMemory :key="id" :can-reset="canChange(data)" :task="id" :revision="data.last_run?.ended_at" />
            <RunTrends :runs="recent.data?.items ?? []" @pick="open" />
            <HostUsage />
          </div>
        </div>
      </div>
      <RunDialog
        v-if="starting"
        :task="data"
        :input="starting.input"
        @started="started"
        @close="starting = undefined"
      />
    </LoadState>
  </div>
</template>

<style scoped>
.columns,
.side {
  display: grid;
  gap: 14px;
  align-items: start;
}
.columns {
  grid-template-columns: minmax(0, 1fr) 310px;
}
.side {
  grid-template-columns: minmax(0, 1fr);
}
.tabs {
  gap: 22px;
  border-bottom: 1px solid var(--line);
}
.tabs a {
  margin-bottom: -1px;
  padding: 2px 2px 7px;
  border-bottom: 2px solid transparent;
  color: var(--muted);
  font-weight: 500;
}
.tabs a[aria-current='page'] {
  border-color: var(--accent);
  color: var(--accent);
}
@media (max-width: 1150px) {
  .columns {
    grid-template-columns: minmax(0, 1fr);
  }
  .side {
    grid-template-columns: repeat(auto-fit, minmax(250px, 1fr));
  }
}
</style>

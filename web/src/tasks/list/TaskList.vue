<script setup lang="ts">
import { CalendarClock, SearchX } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, defineAsyncComponent, ref, shallowReactive, shallowRef, watch } from 'vue'
import { useRouter } from 'vue-router'
import { api, everything, type Paging } from '@/api'
import { canEdit } from '@/api/space'
import type { Task } from '@/api/types'
import EmptyState from '@/common/EmptyState.vue'
import { useFeedback } from '@/common/feedback'
import { useLoad, usePages } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import { stable } from '@/graph/values'
import { texts } from '@/language'
import RunDialog from '@/monitor/RunDialog.vue'
import { markWords, setCritical } from '@/teams/marks'
import { actions } from '../actions'
import { useConfirmDeleting } from './deleting'
import { useFilter } from './filter'
import FilterBar from './FilterBar.vue'
import NewTaskButtons from './NewTaskButtons.vue'
import SelectionBar from './SelectionBar.vue'
import TaskCard, { type MenuAction } from './TaskCard.vue'

const PublishDialog = defineAsyncComponent(() => import('@/plaza/publish/PublishDialog.vue'))
const DefinitionDialog = defineAsyncComponent(() => import('../DefinitionDialog.vue'))

const t = texts({
  tasks: ['Tasks', '任务'],
  welcome: ['Make your first task', '创建你的第一个任务'],
  welcomeHint: [
    'Say when it should run, such as “every working day at 8:30”, and choose what it does. No code is needed.',
    '用一句话说明何时执行，例如“每个工作日早上8点半”，再选择要做的事，无需编写代码。',
  ],
  noMatch: ['No task matches', '没有符合条件的任务'],
  clear: ['Clear the search and filters', '清除搜索和筛选'],
  copied: (name?: string) => [`Copied as “${name}”`, `已复制为“${name}”`],
  deleted: ['Deleted', '已删除'],
})

const router = useRouter()
const { attempt, success } = useFeedback()
const confirmDeleting = useConfirmDeleting()

const filter = useFilter()
const page = (paging: Paging) => api.get('/tasks', { params: { query: { ...filter.value, ...paging } } })
const load = usePages(page, { on: filter, every: 5000 })
const categories = useLoad(async () => (await api.get('/categories')).items.map(({ name }) => name))

/** An empty list has no filters, so it leads to the archive itself. */
const hasArchived = useLoad(
  async () =>
    load.data?.items.length === 0 &&
    (await api.get('/tasks', { params: { query: { archived: true, limit: 1 } } })).items.length > 0,
  { on: () => load.data?.items.length === 0 },
)

/** Of the list on show, which trails the filter by a request. */
const wasFiltered = ref(false)
watch(
  () => load.data,
  () => (wasFiltered.value = Object.values(filter.value).some(Boolean)),
)

/** A task that a refresh left as it was stays the same object, so its card is not drawn again. */
const tasks = computed((before: Task[] = []) => {
  const known = new Map(before.map((task) => [task.id, task]))
  return load.data?.items.map((task) => stable(task, known.get(task.id))) ?? []
})

const selected = shallowReactive(new Map<string, Task>())
watch(filter, () => selected.clear())

function select(task: Task, isSelected: boolean) {
  if (isSelected) selected.set(task.id, task)
  else selected.delete(task.id)
}

async function selectAll() {
  const asked = filter.value
  const all = load.data?.next ? await everything(page) : tasks.value
  if (asked === filter.value) all.forEach((task) => select(task, true))
}

const [toRun, toRead, toPublish] = [shallowRef<Task>(), shallowRef<Task>(), shallowRef<Task>()]
const refresh = () => Promise.all([load.reload(), categories.reload()])

async function act(task: Task, action: MenuAction) {
  if (action === 'run') return void (toRun.value = task)
  if (action === 'publish') return void (toPublish.value = task)
  if (action === 'definition') return void (toRead.value = task)
  if (action === 'critical') await attempt(() => setCritical('tasks', task.id, !task.critical))
  else if (action === 'archive' || action === 'unarchive') {
    if (await attempt(() => actions[action](task), markWords[`${action}d`])) select(task, false)
  } else if (action === 'copy') await attempt(async () => success(t.copied((await actions.copy(task)).name)))
  else if ((await confirmDeleting([task])) && (await attempt(() => actions.delete(task), t.deleted)))
    select(task, false)
  await refresh()
}
</script>

<template>
  <div class="page">
    <div v-if="wasFiltered || load.data?.items.length !== 0" class="row wrap">
      <FilterBar v-model="filter" :categories="categories.data ?? []" />
      <NewTaskButtons />
    </div>
    <SelectionBar
      v-if="canEdit"
      :selected="selected"
      :shown="tasks"
      :is-archive="!!filter.archived"
      :has-more="!!load.data?.next"
      @all="attempt(selectAll)"
      @none="selected.clear()"
      @drop="select($event, false)"
      @changed="refresh"
    />
    <LoadState :load="load">
      <ul class="plain tasks" :aria-label="t.tasks">
        <TaskCard
          v-for="task in tasks"
          :key="task.id"
          :task="task"
          :is-selected="selected.has(task.id)"
          @select="select"
          @act="act"
          @changed="load.reload"
        />
      </ul>
      <template #empty>
        <EmptyState v-if="wasFiltered" class="card" :icon="SearchX" :title="t.noMatch">
          <NButton @click="filter = {}">{{ t.clear }}</NButton>
        </EmptyState>
        <EmptyState
          v-else
          class="card welcome"
          :icon="CalendarClock"
          :title="t.welcome"
          :hint="canEdit ? t.welcomeHint : undefined"
        >
          <NButton v-if="hasArchived.data" quaternary @click="filter = { archived: true }">{{
            markWords.archived
          }}</NButton>
          <NewTaskButtons />
        </EmptyState>
      </template>
    </LoadState>
    <DefinitionDialog v-if="toRead" :task="toRead" @close="toRead = undefined" />
    <PublishDialog v-if="toPublish" :id="toPublish.id" kind="task" @close="toPublish = undefined" />
    <RunDialog
      v-if="toRun"
      :task="toRun"
      @started="router.push({ path: `/tasks/${toRun.id}`, query: { run: $event.id } })"
      @close="toRun = undefined"
    />
  </div>
</template>

<style scoped>
.page {
  gap: 10px;
}
.tasks {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 8px;
  container-type: inline-size;
}
.welcome {
  min-height: 380px;
}
</style>

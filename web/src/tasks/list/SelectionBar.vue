<!-- Acts on the ticked tasks. Those that fail stay ticked, and are listed with the reason. -->
<script setup lang="ts">
import { NAlert, NButton, NCheckbox } from 'naive-ui'
import { computed, ref, shallowRef } from 'vue'
import { describeError } from '@/api/error'
import type { Task } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import { plural, texts } from '@/language'
import { actions, type Action } from '../actions'
import { doEach, type Failure } from './bulk'
import { useConfirmDeleting } from './deleting'

const props = defineProps<{
  selected: ReadonlyMap<string, Task>
  shown: Task[]
  hasMore: boolean
  isArchive: boolean
}>()
const emit = defineEmits<{ all: []; none: []; drop: [task: Task]; changed: [] }>()

const VERBS = {
  start: ['started', '启动'],
  stop: ['stopped', '停止'],
  copy: ['copied', '复制'],
  archive: ['archived', '归档'],
  unarchive: ['unarchived', '取消归档'],
  delete: ['deleted', '删除'],
}
const actionNames = texts({
  start: ['Start', '启动'],
  stop: ['Stop', '停止'],
  copy: ['Copy', '复制'],
  archive: ['Archive', '归档'],
  unarchive: ['Unarchive', '取消归档'],
  delete: ['Delete', '删除'],
})
const t = texts({
  selection: ['Selection', '批量操作'],
  all: ['Select all', '全选'],
  none: ['Clear', '取消选择'],
  total: (count: number) => [plural(count, 'task'), `共 ${count} 个任务`],
  first: (count: number) => [`The newest ${count} are shown`, `已显示最新的 ${count} 个`],
  selected: (count: number) => [`${count} selected`, `已选 ${count} 个`],
  progress: (done: number, count: number) => [`${done} of ${count}…`, `正在处理 ${done} / ${count}`],
  done: (action: Action, count: number) => [
    `${plural(count, 'task')} ${VERBS[action][0]}`,
    `已${VERBS[action][1]} ${count} 个任务`,
  ],
  failed: (action: Action, failed: number, count: number) => [
    `${failed} of ${plural(count, 'task')} could not be ${VERBS[action][0]}`,
    `${count} 个任务中有 ${failed} 个未能${VERBS[action][1]}`,
  ],
})

const { success } = useFeedback()
const confirmDeleting = useConfirmDeleting()

const isAll = computed(
  () =>
    props.shown.every(({ id }) => props.selected.has(id)) &&
    (!props.hasMore || props.selected.size > props.shown.length),
)
const offered = computed((): Action[] =>
  props.isArchive ? ['unarchive', 'copy', 'delete'] : ['start', 'stop', 'copy', 'archive', 'delete'],
)
const progress = ref<{ done: number; count: number }>()
const report = shallowRef<{ action: Action; count: number; failures: Failure[] }>()

async function apply(action: Action) {
  const tasks = [...props.selected.values()]
  if (action === 'delete' && !(await confirmDeleting(tasks))) return
  report.value = undefined
  progress.value = { done: 0, count: tasks.length }
  const failures = await doEach(tasks, actions[action], () => progress.value && progress.value.done++)
  progress.value = undefined
  tasks.filter((task) => !failures.some((failure) => failure.task === task)).forEach((task) => emit('drop', task))
  if (failures.length) report.value = { action, count: tasks.length, failures }
  else success(t.done(action, tasks.length))
  emit('changed')
}
</script>

<template>
  <div v-if="shown.length || selected.size || report" class="selection">
    <div class="row bar" :class="{ active: selected.size }" role="group" :aria-label="t.selection">
      <NCheckbox
        :checked="isAll"
        :indeterminate="!isAll && selected.size > 0"
        :disabled="!!progress"
        @update:checked="isAll ? emit('none') : emit('all')"
      >
        {{ t.all }}
      </NCheckbox>
      <span class="muted count" role="status">
        <template v-if="progress">{{ t.progress(progress.done, progress.count) }}</template>
        <template v-else-if="selected.size">{{ t.selected(selected.size) }}</template>
        <template v-else>{{ hasMore ? t.first(shown.length) : t.total(shown.length) }}</template>
      </span>
      <template v-if="selected.size">
        <NButton
          v-for="action in offered"
          :key="action"
          size="small"
          secondary
          :type="action === 'delete' ? 'error' : 'default'"
          :disabled="!!progress"
          @click="apply(action)"
        >
          {{ actionNames[action] }}
        </NButton>
        <NButton size="small" quaternary :disabled="!!progress" @click="emit('none')">{{ t.none }}</NButton>
      </template>
    </div>
    <NAlert
      v-if="report"
      type="error"
      closable
      :title="t.failed(report.action, report.failures.length, report.count)"
      @close="report = undefined"
    >
      <ul class="plain">
        <li v-for="{ task, error } in report.failures" :key="task.id">
          <RouterLink :to="`/tasks/${task.id}/edit`">{{ task.name }}</RouterLink>
          {{ describeError(error) }}
        </li>
      </ul>
    </NAlert>
  </div>
</template>

<style scoped>
.selection {
  position: sticky;
  z-index: 2;
  top: 0;
  display: grid;
  gap: 8px;
  background: var(--page);
}
.bar {
  height: 40px;
  padding: 0 14px;
  border: 1px solid transparent;
  border-radius: 8px;
}
.active {
  border-color: var(--accent);
  background: var(--surface);
}
.count {
  margin-right: 8px;
  font-size: 13px;
}
ul {
  max-height: 120px;
  overflow: auto;
  overflow-wrap: anywhere;
}
a {
  margin-right: 6px;
}
</style>

<script setup lang="ts">
import { ArrowLeft, Pencil, Play, Share2, Workflow } from '@lucide/vue'
import { NAlert, NButton } from 'naive-ui'
import { computed, defineAsyncComponent, ref } from 'vue'
import { useRouter } from 'vue-router'
import AgentName from '@/agents/AgentName.vue'
import { api } from '@/api'
import { canChange, canEdit } from '@/api/space'
import type { Task } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import { formatRelative, formatTime } from '@/common/format'
import IconButton from '@/common/IconButton.vue'
import { useLoad } from '@/common/load'
import TaskStateTag from '@/common/TaskStateTag.vue'
import { plural, texts } from '@/language'
import { excerpt } from '@/language/server/failure'
import { words } from '@/language/words'
import OriginNotice from '@/plaza/import/OriginNotice.vue'
import { actions } from '@/tasks/actions'
import { nextFiring } from '@/tasks/schedule/readings'
import StartStopButton from '@/tasks/StartStopButton.vue'
import TriggerSummary from '@/tasks/TriggerSummary.vue'
import CriticalSwitch from '@/teams/CriticalSwitch.vue'
import { markWords } from '@/teams/marks'
import MarkTags from '@/teams/MarkTags.vue'
import { stepNamer } from './wording'

const PublishDialog = defineAsyncComponent(() => import('@/plaza/publish/PublishDialog.vue'))
const DefinitionDialog = defineAsyncComponent(() => import('@/tasks/DefinitionDialog.vue'))

/** The alerts are read again whenever `revision` changes. */
const props = defineProps<{ task: Task; revision?: string }>()
const emit = defineEmits<{ changed: []; run: [] }>()

const t = texts({
  orphaned: [
    'It was stopped because the member whose rights it had can no longer run it. Start it to give it yours, or have an admin hand it over.',
    '该任务原先以某位成员的身份执行，对方已无权执行，因此任务被停止。重新启动后将以你的身份执行，也可请管理员移交给他人。',
  ],
  back: ['Back to the task list', '返回任务列表'],
  run: ['Run now', '立即执行'],
  draft: ['A draft cannot be run', '草稿不能执行'],
  arrange: ['Arrange', '编排'],
  next: (time: string, relative: string) => [`Next: ${time} (${relative})`, `下次执行：${time}（${relative}）`],
  alerts: (count: number) => [plural(count, 'open alert'), `${count} 条未处理告警`],
  handle: ['See the alert', '查看告警'],
})

const [router, { attempt }, isReading] = [useRouter(), useFeedback(), ref(false)]
const isPublishing = ref(false)
const unarchive = () => attempt(() => actions.unarchive(props.task).then(() => emit('changed')))
const next = computed(() => nextFiring(props.task))
const alerts = useLoad(() => api.get('/alerts', { params: { query: { task: props.task.id, state: 'open' } } }), {
  on: () => props.revision,
  every: 10_000,
})
</script>

<template>
  <header class="row wrap">
    <div class="row title">
      <IconButton :icon="ArrowLeft" :label="t.back" @click="router.push('/tasks')" />
      <div class="grow">
        <div class="row">
          <h2 class="clip" :title="task.name">{{ task.name }}</h2>
          <TaskStateTag v-if="!task.archived" :state="task.state" />
          <MarkTags :of="task" />
        </div>
        <div class="facts row wrap small muted">
          <TriggerSummary :task="task" />
          <AgentName v-if="task.agent" :named="task.agent" />
          <span v-if="next">{{ t.next(formatTime(next), formatRelative(next)) }}</span>
        </div>
      </div>
    </div>
    <div class="row">
      <CriticalSwitch kind="tasks" :of="task" @changed="emit('changed')" />
      <template v-if="canChange(task)">
        <NButton @click="router.push(`/tasks/${task.id}/edit`)">
          <template #icon><Pencil :size="15" /></template>{{ words.edit }}
        </NButton>
        <NButton @click="router.push(`/tasks/${task.id}/arrange`)">
          <template #icon><Workflow :size="15" /></template>{{ t.arrange }}
        </NButton>
        <NButton v-if="task.archived" type="primary" @click="unarchive">{{ markWords.unarchive }}</NButton>
      </template>
      <NButton v-else @click="isReading = true"
        ><template #icon><Workflow :size="15" /></template>{{ words.definition }}</NButton
      >
      <NButton v-if="canEdit && task.state !== 'draft'" @click="isPublishing = true">
        <template #icon><Share2 :size="15" /></template>{{ words.publish }}
      </NButton>
      <StartStopButton :task="task" @changed="emit('changed')" />
      <NButton
        v-if="canEdit && !task.archived"
        type="primary"
        :disabled="task.state === 'draft'"
        :title="task.state === 'draft' ? t.draft : undefined"
        @click="emit('run')"
      >
        <template #icon><Play :size="15" /></template>{{ t.run }}
      </NButton>
    </div>
  </header>
  <OriginNotice
    :owned="{ kind: 'task', id: task.id }"
    :revision="task.updated_at"
    :task="task"
    @changed="emit('changed')"
  />
  <PublishDialog v-if="isPublishing" :id="task.id" kind="task" @close="isPublishing = false" />
  <NAlert v-if="task.orphaned" type="warning">{{ t.orphaned }}</NAlert>
  <DefinitionDialog v-if="isReading" :task="task" @close="isReading = false" />
  <NAlert v-if="alerts.data?.items[0]" type="error">
    <div class="row">
      <strong>{{ t.alerts(alerts.data.items.length) }}</strong>
      <span class="grow clip">{{ excerpt(alerts.data.items[0].message, stepNamer(task)) }}</span>
      <RouterLink :to="{ path: '/alerts', query: { task: task.id } }">{{ t.handle }}</RouterLink>
    </div>
  </NAlert>
</template>

<style scoped>
.title {
  flex: 1 1 340px;
  min-width: 0;
}
h2 {
  font-size: 18px;
}
strong {
  font-weight: 600;
}
.facts {
  gap: 0 16px;
}
.facts > * {
  max-width: 100%;
}
</style>

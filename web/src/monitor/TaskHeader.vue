<script setup lang="ts">
import { ArrowLeft, Pencil, Play, Workflow } from '@lucide/vue'
import { NAlert, NButton } from 'naive-ui'
import { computed } from 'vue'
import { useRouter } from 'vue-router'
import AgentName from '@/agents/AgentName.vue'
import { api } from '@/api'
import type { Task } from '@/api/types'
import { formatRelative, formatTime } from '@/common/format'
import IconButton from '@/common/IconButton.vue'
import { useLoad } from '@/common/load'
import TaskStateTag from '@/common/TaskStateTag.vue'
import { plural, texts } from '@/language'
import { excerpt } from '@/language/server/failure'
import { words } from '@/language/words'
import { nextFiring } from '@/tasks/schedule/readings'
import StartStopButton from '@/tasks/StartStopButton.vue'
import TriggerSummary from '@/tasks/TriggerSummary.vue'
import { stepNamer } from './wording'

/** The alerts are read again whenever `revision` changes. */
const props = defineProps<{ task: Task; revision?: string }>()
const emit = defineEmits<{ changed: []; run: [] }>()

const t = texts({
  back: ['Back to the task list', '返回任务列表'],
  run: ['Run now', '立即执行'],
  draft: ['A draft cannot be run', '草稿不能执行'],
  arrange: ['Arrange', '编排'],
  next: (time: string, relative: string) => [`Next: ${time} (${relative})`, `下次执行：${time}（${relative}）`],
  alerts: (count: number) => [plural(count, 'open alert'), `${count} 条未处理告警`],
  handle: ['See the alert', '查看告警'],
})

const router = useRouter()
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
          <TaskStateTag :state="task.state" />
        </div>
        <div class="facts row wrap small muted">
          <TriggerSummary :task="task" />
          <AgentName v-if="task.agent" :named="task.agent" />
          <span v-if="next">{{ t.next(formatTime(next), formatRelative(next)) }}</span>
        </div>
      </div>
    </div>
    <div class="row">
      <NButton @click="router.push(`/tasks/${task.id}/edit`)">
        <template #icon><Pencil :size="15" /></template>{{ words.edit }}
      </NButton>
      <NButton @click="router.push(`/tasks/${task.id}/arrange`)">
        <template #icon><Workflow :size="15" /></template>{{ t.arrange }}
      </NButton>
      <StartStopButton :task="task" @changed="emit('changed')" />
      <NButton
        type="primary"
        :disabled="task.state === 'draft'"
        :title="task.state === 'draft' ? t.draft : undefined"
        @click="emit('run')"
      >
        <template #icon><Play :size="15" /></template>{{ t.run }}
      </NButton>
    </div>
  </header>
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

<script setup lang="ts">
import { NAlert } from 'naive-ui'
import type { Task } from '@/api/types'
import { formatTime } from '@/common/format'
import { texts } from '@/language'
import { translate } from '@/language/server'
import { describeWatch } from '@/tasks/events'

defineProps<{ task: Task }>()

const t = texts({
  failing: (trigger: string, since: string) => [
    `The trigger “${trigger}” has not worked since ${since}. It keeps trying.`,
    `触发条件“${trigger}”自 ${since} 起无法工作，正在自动重试。`,
  ],
})
</script>

<template>
  <template v-for="{ trigger, error, failing_since } in task.watches" :key="trigger">
    <NAlert v-if="error && failing_since" type="error">
      <p>{{ t.failing(describeWatch(task.triggers?.[trigger] ?? {}) ?? '', formatTime(failing_since)) }}</p>
      <p class="small muted">{{ translate(error) }}</p>
    </NAlert>
  </template>
</template>

<!-- What began a run, when, and how long it has taken. -->
<script setup lang="ts">
import { useTimestamp } from '@vueuse/core'
import type { Run } from '@/api/types'
import { formatDuration, formatTime } from '@/common/format'
import { texts } from '@/language'
import { originNames } from './wording'

defineProps<{ run: Run }>()

const t = texts({
  took: (time: string) => [`Took ${time}`, `耗时 ${time}`],
  tookResumed: (time: string) => [`Took ${time}, with the wait to be resumed`, `耗时 ${time}（含等待继续执行的时间）`],
  soFar: (time: string) => [`${time} so far`, `已用时 ${time}`],
  parent: ['Open the parent run', '查看上级执行'],
})

const now = useTimestamp({ interval: 1000 })
</script>

<template>
  <RouterLink v-if="run.parent" :to="`/runs/${run.parent}`">{{ t.parent }}</RouterLink>
  <span>{{ originNames[run.trigger] }}</span>
  <time>{{ formatTime(run.created_at) }}</time>
  <span v-if="run.duration_ms != null">{{
    t[run.resumed ? 'tookResumed' : 'took'](formatDuration(run.duration_ms))
  }}</span>
  <span v-else-if="run.started_at">{{ t.soFar(formatDuration(Math.max(now - Date.parse(run.started_at), 0))) }}</span>
</template>

<script setup lang="ts">
import { computed } from 'vue'
import { spaces } from '@/api/space'
import type { Schemas } from '@/api/types'
import { texts } from '@/language'
import { nameOf } from '@/teams/spaces'
import { keyWords } from './words'

const props = defineProps<{ scope?: Schemas['KeyScope'] | null }>()

const t = texts({
  left: ['A team that you have left', '已退出的团队'],
  tasks: (count: number) => [count === 1 ? '1 task' : `${count} tasks`, `${count} 个任务`],
})

const limits = computed(() => {
  const known = (props.scope?.spaces ?? []).map((id) => spaces.value.find((space) => space.id === id))
  const tasks = props.scope?.tasks ? [t.tasks(props.scope.tasks.length)] : []
  return [...known.map((space) => (space ? nameOf(space) : t.left)), ...tasks].join(' · ')
})
</script>

<template>
  <div class="whole">{{ keyWords[scope?.access ?? 'full'] }}</div>
  <div v-if="limits" class="small muted">{{ limits }}</div>
</template>

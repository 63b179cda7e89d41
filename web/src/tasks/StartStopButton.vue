<script setup lang="ts">
import { Pause, Play } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { canChange } from '@/api/space'
import type { Task } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import { texts } from '@/language'
import { actions } from './actions'

const props = defineProps<{ task: Task }>()
const emit = defineEmits<{ changed: [task: Task] }>()

const t = texts({
  start: ['Start', '启动'],
  stop: ['Stop', '停止'],
  startHint: ['Switch its triggers on', '开启自动触发'],
  stopHint: ['Switch its triggers off. Runs under way go on.', '关闭自动触发，正在进行的执行不受影响'],
  manualHint: ['It has no trigger, so it runs only by hand.', '没有设置触发方式，只能手动执行'],
  draftHint: ['A draft cannot be started. Finish and save it first.', '草稿不能启动，请先完善并正式保存'],
})

const { attempt } = useFeedback()
const isBusy = ref(false)
const action = computed(() => (props.task.state === 'started' ? 'stop' : 'start'))
const obstacle = computed(() => {
  const { state, triggers } = props.task
  return state === 'draft' ? t.draftHint : state === 'stopped' && !triggers?.length ? t.manualHint : undefined
})

async function toggle() {
  isBusy.value = true
  await attempt(async () => emit('changed', await actions[action.value](props.task)))
  isBusy.value = false
}
</script>

<template>
  <NButton
    v-if="canChange(task) && !task.archived"
    secondary
    :type="action === 'start' ? 'primary' : 'default'"
    :loading="isBusy"
    :disabled="!!obstacle"
    :title="obstacle ?? t[`${action}Hint`]"
    @click="toggle"
  >
    <template #icon><component :is="action === 'start' ? Play : Pause" :size="14" /></template>
    {{ t[action] }}
  </NButton>
</template>

<script setup lang="ts">
import { computed } from 'vue'
import { api, everything } from '@/api'
import { describeError } from '@/api/error'
import type { Task } from '@/api/types'
import { useLoad } from '@/common/load'
import { useProblemsAt } from '@/common/problems'
import { texts } from '@/language'
import { words } from '@/language/words'
import { keyOf } from '../keyOf'
import type { Trigger } from '../schedule/readings'
import ChoiceField from './ChoiceField.vue'
import FieldRow from './FieldRow.vue'

const props = defineProps<{ field: string; task?: Task }>()
const trigger = defineModel<Trigger>({ required: true })

const t = texts({
  task: ['Task', '前置任务'],
  choose: ['Choose a task', '选择任务'],
  unchosen: ['Choose the task that this one follows.', '请选择前置任务。'],
  gone: ['A task that no longer exists', '已不存在的任务'],
  outcome: ['When it', '触发条件'],
})
const outcomeNames = texts({
  succeeded: ['Succeeds', '成功后'],
  failed: ['Fails', '失败后'],
  any: ['Succeeds or fails', '无论成败'],
})

const after = keyOf(trigger, 'after', null)
const outcome = keyOf(trigger, 'outcome', 'succeeded')

const tasks = useLoad(() => everything((query) => api.get('/tasks', { params: { query } })))
const taskNames = computed(() => {
  const others = tasks.data?.filter(({ id }) => id !== props.task?.id) ?? []
  const names = Object.fromEntries(others.map(({ id, name }) => [id, name ?? '']))
  // A document written by hand may give the task's name in place of its id.
  const named = others.find(({ name }) => name === after.value)?.name
  if (after.value) names[after.value] ??= named ?? (tasks.data ? t.gone : words.loading)
  return names
})

const problems = useProblemsAt(() => `${props.field}.after`)
const fault = computed(() => {
  if (tasks.error) return describeError(tasks.error)
  return problems.value.length && !after.value ? t.unchosen : undefined
})
</script>

<template>
  <FieldRow>
    <ChoiceField
      :model-value="after || null"
      :label="t.task"
      :field="`${field}.after`"
      :names="taskNames"
      :placeholder="t.choose"
      :error="fault"
      @update:model-value="after = $event"
    />
    <ChoiceField v-model="outcome" :label="t.outcome" :field="`${field}.outcome`" :names="outcomeNames" />
  </FieldRow>
</template>

<!-- Triage is an ordinary task. This makes one, and lists those that were made so. -->
<script setup lang="ts">
import { ref } from 'vue'
import { api } from '@/api'
import FormDialog from '@/common/FormDialog.vue'
import { useLoad } from '@/common/load'
import SettingRow from '@/common/SettingRow.vue'
import TaskStateTag from '@/common/TaskStateTag.vue'
import AddButton from '@/configuration/AddButton.vue'
import { say, texts, type Pair } from '@/language'
import type { Trigger } from '@/tasks/schedule/readings'
import ScheduleBox from '@/tasks/schedule/ScheduleBox.vue'

const CATEGORY: Pair = ['Triage', '自动跟进']
const t = texts({
  title: ['Triage', '自动跟进'],
  help: [
    'A task that wakes each conversation whose note is open. When none is, it asks no model.',
    '一个定时任务，唤醒所有进度尚未完成的对话。没有未完成的对话时不会调用模型。',
  ],
  add: ['Schedule triage', '添加自动跟进'],
  start: ['Start', '启动'],
  name: ['Wake agents with open work', '跟进未完成的对话'],
  usual: ['every 30 minutes', '每30分钟'],
})

const tasks = useLoad(async () => {
  const lists = await Promise.all(CATEGORY.map((category) => api.get('/tasks', { params: { query: { category } } })))
  return lists.flatMap(({ items }) => items)
})
const trigger = ref<Trigger>()

async function schedule() {
  const steps = [{ id: 'wake', skill: 'agent.triage', with: { quiet_for: '5m' } }]
  const body = { name: t.name, category: say(CATEGORY), triggers: [trigger.value!], steps }
  const { id } = await api.post('/tasks', { body })
  await api.post('/tasks/{id}/start', { params: { path: { id } } }).finally(tasks.reload)
}
</script>

<template>
  <SettingRow :title="t.title" :explanation="t.help">
    <div class="tasks">
      <div v-for="task in tasks.data" :key="task.id" class="row">
        <RouterLink :to="`/tasks/${task.id}`" class="clip">{{ task.name }}</RouterLink>
        <TaskStateTag :state="task.state" />
      </div>
      <AddButton dashed @click="trigger = { schedule: t.usual }">{{ t.add }}</AddButton>
    </div>
  </SettingRow>
  <FormDialog
    v-if="trigger"
    :title="t.add"
    :action="t.start"
    :width="860"
    :send="schedule"
    @close="trigger = undefined"
  >
    <ScheduleBox v-model="trigger" field="triggers[0]" />
  </FormDialog>
</template>

<style scoped>
.tasks {
  display: grid;
  gap: 8px;
  place-content: start;
  justify-items: start;
}
</style>

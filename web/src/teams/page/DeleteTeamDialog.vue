<script setup lang="ts">
import { ref } from 'vue'
import { api } from '@/api'
import { refusal } from '@/api/refusal'
import FormDialog from '@/common/FormDialog.vue'
import TextField from '@/common/TextField.vue'
import { shared } from '@/configuration/words'
import { texts } from '@/language'
import { words } from '@/language/words'
import type { Team } from '../teams'

const props = defineProps<{ team: Team }>()
const emit = defineEmits<{ deleted: [] }>()

const t = texts({
  loss: [
    'Its tasks, agents, skills, knowledge, files, connections and history are deleted for every member. This cannot be undone.',
    '团队的任务、智能体、技能、知识库、文件、连接和历史记录将对所有成员永久删除，无法恢复。',
  ],
  confirm: ['Type the team’s name', '请输入团队名称以确认'],
  differs: ['That is not the team’s name.', '与团队名称不一致。'],
})

const typed = ref('')

async function remove() {
  const { id, name } = props.team
  if (typed.value.trim() !== name) throw refusal({ field: 'confirm', message: t.differs })
  await api.delete('/teams/{id}', { params: { path: { id }, query: { confirm: name } } })
  emit('deleted')
}
</script>

<template>
  <FormDialog :title="shared.deleteTitle(team.name)" :action="words.delete" destroys :send="remove">
    <p>{{ t.loss }}</p>
    <TextField v-model="typed" :label="t.confirm" field="confirm" :placeholder="team.name" />
  </FormDialog>
</template>

<script setup lang="ts">
import { api } from '@/api'
import { useFeedback } from '@/common/feedback'
import FormDialog from '@/common/FormDialog.vue'
import { shared } from '@/configuration/words'
import { texts } from '@/language'
import { words } from '@/language/words'
import type { Agent } from './agents'
import PasswordField from './PasswordField.vue'
import { PASSWORD_REFUSALS, usePassword } from './password'

const props = defineProps<{ agent: Agent }>()
const emit = defineEmits<{ deleted: [] }>()

const t = texts({
  loss: [
    'It cannot be deleted while a task uses it. Its rules, versions and memories are deleted too. Its conversations stay, and can be given another agent.',
    '有任务在使用它时不能删除。它的规则、历史版本和记忆会一并删除；对话会保留，可以换一个智能体继续。',
  ],
})
const [{ success }, { password, withPassword }] = [useFeedback(), usePassword()]

async function remove() {
  await withPassword((body) => api.delete('/agents/{id}', { params: { path: { id: props.agent.id } }, body }))
  success(shared.deleted)
  emit('deleted')
}
</script>

<template>
  <FormDialog
    :title="shared.deleteTitle(agent.name ?? '')"
    :action="words.delete"
    destroys
    :send="remove"
    :field-of="PASSWORD_REFUSALS"
  >
    <p>{{ t.loss }}</p>
    <PasswordField v-model="password" />
  </FormDialog>
</template>

<script setup lang="ts">
import { computed, ref } from 'vue'
import { api } from '@/api'
import type { StepDocument } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import FormDialog from '@/common/FormDialog.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import { stepTitle } from '@/steps/describe'
import { savedWords, useSavedSteps } from './saved'

const props = defineProps<{ step: StepDocument }>()

const t = texts({
  about: [
    'It keeps this skill with what you have filled in. Only you see it, among the steps to add.',
    '保存这个技能和已填写的参数。它只有你自己可见，会出现在可添加的步骤中。',
  ],
  description: ['Description', '说明'],
  replaces: ['You have a template of this name, which will be replaced.', '已有同名模板，保存后将替换它。'],
  replace: ['Replace', '替换'],
})

const [saved, { success }] = [useSavedSteps(), useFeedback()]
const [name, description] = [ref(stepTitle(props.step)), ref('')]
const namesake = computed(() => saved.data?.find((each) => each.name === name.value.trim()))

async function save() {
  const { skill = '', with: parameters } = props.step
  const body = { name: name.value.trim(), description: description.value.trim(), skill, with: parameters ?? {} }
  if (namesake.value) await api.put('/step-templates/{id}', { params: { path: { id: namesake.value.id } }, body })
  else await api.post('/step-templates', { body })
  success(words.saved)
  void saved.reload()
}
</script>

<template>
  <FormDialog :title="savedWords.save" :action="namesake && t.replace" :send="save" :field-of="{ name_taken: 'name' }">
    <p class="muted">{{ t.about }}</p>
    <TextField v-model="name" :label="words.name" field="name" required :help="namesake && t.replaces" />
    <TextField v-model="description" :label="t.description" field="description" type="textarea" />
  </FormDialog>
</template>

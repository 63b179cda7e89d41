<script setup lang="ts">
import { reactive } from 'vue'
import { api } from '@/api'
import { writeJson } from '@/api/json'
import { refusal } from '@/api/refusal'
import FormDialog from '@/common/FormDialog.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import { MAIN_FILE, type Pack } from './packs'

const emit = defineEmits<{ made: [pack: Pack]; close: [] }>()

const t = texts({
  title: ['New skill pack', '新建技能包'],
  description: ['What it is for', '用途'],
  descriptionHelp: [
    'An agent chooses the pack by this alone, so say what it does and when to use it.',
    '智能体只凭这段话来选用技能包，请写明它能做什么、何时使用。',
  ],
  instructions: ['Instructions', '做法'],
  instructionsHelp: [
    'The steps, as you would tell a new colleague. Scripts and other files can be added next.',
    '像交代新同事那样写下步骤。保存后还可以添加脚本和其他文件。',
  ],
  needed: ['Fill this in.', '请填写此项。'],
})

const form = reactive({ name: '', description: '', instructions: '' })

async function make() {
  const blank = (['name', 'description'] as const).filter((field) => !form[field].trim())
  if (blank.length) throw refusal(...blank.map((field) => ({ field, message: t.needed })))
  // A JSON string is a YAML string too.
  const [name, description] = [form.name, form.description].map((text) => writeJson(text.trim()))
  const text = `---\nname: ${name}\ndescription: ${description}\n---\n\n${form.instructions.trim()}\n`
  emit('made', await api.post('/packs', { body: { files: { [MAIN_FILE]: text } } }))
}
</script>

<template>
  <FormDialog :title="t.title" :width="600" :send="make" :field-of="{ name_taken: 'name' }" @close="emit('close')">
    <TextField v-model="form.name" :label="words.name" field="name" required />
    <TextField
      v-model="form.description"
      :label="t.description"
      field="description"
      type="textarea"
      required
      :help="t.descriptionHelp"
    />
    <TextField v-model="form.instructions" :label="t.instructions" type="textarea" :help="t.instructionsHelp" />
  </FormDialog>
</template>

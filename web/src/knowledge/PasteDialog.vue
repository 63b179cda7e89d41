<script setup lang="ts">
import { ref } from 'vue'
import { refusal } from '@/api/refusal'
import FormDialog from '@/common/FormDialog.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import { words } from '@/language/words'

const props = defineProps<{ add: (name: string, text: string) => Promise<void> }>()

const t = texts({
  title: ['Paste text', '粘贴文本'],
  text: ['Text', '文本'],
  needed: ['Fill this in.', '请填写此项。'],
})
const [name, text] = [ref(''), ref('')]

async function send() {
  if (!text.value.trim()) throw refusal({ field: 'text', message: t.needed })
  await props.add(name.value, text.value)
}
</script>

<template>
  <FormDialog :title="t.title" :action="words.add" :width="640" :send="send">
    <TextField v-model="name" :label="words.name" field="name" required />
    <TextField v-model="text" :label="t.text" field="text" type="textarea" required />
  </FormDialog>
</template>

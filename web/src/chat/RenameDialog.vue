<script setup lang="ts">
import { ref } from 'vue'
import { api } from '@/api'
import FormDialog from '@/common/FormDialog.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import type { Conversation } from './chat'

const props = defineProps<{ conversation: Conversation }>()
const emit = defineEmits<{ renamed: [id: string] }>()

const t = texts({ rename: ['Rename the conversation', '重命名对话'], title: ['Title', '标题'] })
const title = ref(props.conversation.title)

async function rename() {
  const { id } = props.conversation
  await api.patch('/conversations/{id}', { params: { path: { id } }, body: { title: title.value.trim() } })
  emit('renamed', id)
}
</script>

<template>
  <FormDialog :title="t.rename" :send="rename"><TextField v-model="title" :label="t.title" field="title" /></FormDialog>
</template>

<script setup lang="ts">
import { ref } from 'vue'
import { api } from '@/api'
import FormDialog from '@/common/FormDialog.vue'
import TextField from '@/common/TextField.vue'
import { words } from '@/language/words'
import { refusal } from '@/api/refusal'
import { join } from './paths'
import { fileWords } from './words'

const props = defineProps<{ folder: string }>()
const emit = defineEmits<{ changed: [] }>()
const name = ref('')

async function create() {
  if (!name.value.trim()) throw refusal({ field: 'path', message: fileWords.noName })
  await api.post('/files/folders', { body: { path: join(props.folder, name.value.trim()) } })
  emit('changed')
}
</script>

<template>
  <FormDialog :title="fileWords.newFolder" :send="create" :field-of="{ file_exists: 'path' }">
    <TextField v-model="name" :label="words.name" field="path" />
  </FormDialog>
</template>

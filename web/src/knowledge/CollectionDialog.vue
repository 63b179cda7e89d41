<script setup lang="ts">
import { reactive } from 'vue'
import { api } from '@/api'
import FormDialog from '@/common/FormDialog.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import type { Collection } from './knowledge'

/** Without a `collection`, it makes one. */
const props = defineProps<{ collection?: Collection }>()
const emit = defineEmits<{ saved: [collection: Collection] }>()

const t = texts({
  add: ['New collection', '新建知识库'],
  edit: ['Edit the collection', '编辑知识库'],
  renaming: [
    'Tasks and agents that name it must be given the new name.',
    '改名后，指定了它的任务和智能体需要重新选择。',
  ],
  description: ['What it holds', '内容简介'],
  descriptionHelp: ['Agents read this to know when to look here.', '智能体据此判断何时来这里查找。'],
})

const body = reactive({ name: props.collection?.name ?? '', description: props.collection?.description ?? '' })

async function save() {
  const id = props.collection?.id
  const saving = id
    ? api.patch('/knowledge/{id}', { params: { path: { id } }, body })
    : api.post('/knowledge', { body })
  emit('saved', await saving)
}
</script>

<template>
  <FormDialog :title="collection ? t.edit : t.add" :send="save" :field-of="{ name_taken: 'name' }">
    <TextField v-model="body.name" :label="words.name" field="name" required :help="collection && t.renaming" />
    <TextField
      v-model="body.description"
      :label="t.description"
      field="description"
      type="textarea"
      :help="t.descriptionHelp"
    />
  </FormDialog>
</template>

<script setup lang="ts">
import { ref } from 'vue'
import { api } from '@/api'
import FormDialog from '@/common/FormDialog.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import { kindNames, useWhose, type MemoryItem, type MemoryKind } from './memory'

/** With no `item`, it adds one of that `kind`. */
const props = defineProps<{ id: string; kind: MemoryKind; item?: MemoryItem }>()

const t = texts({
  text: ['What to remember', '要记住的内容'],
  fact: ['Pump 3 is serviced by the east workshop', '3 号泵由东区车间负责保养'],
  profile: ['I prefer short answers, with tables', '我喜欢简短的回答，多用表格'],
})

const whose = useWhose().value
const text = ref(props.item?.text ?? '')

function send() {
  const { id, item, kind } = props
  if (!item) {
    const body = { text: text.value, profile: kind === 'profile' }
    return api.post('/agents/{id}/memory/items', { params: { path: { id }, query: whose }, body })
  }
  const body = { text: text.value, revision: item.revision }
  return api.put('/agents/{id}/memory/items/{item}', { params: { path: { id, item: item.id }, query: whose }, body })
}
</script>

<template>
  <FormDialog :title="kindNames[item?.kind ?? kind]" :width="600" :send="send">
    <TextField
      v-model="text"
      field="text"
      type="textarea"
      autofocus
      :label="t.text"
      :placeholder="kind === 'profile' ? t.profile : t.fact"
    />
  </FormDialog>
</template>

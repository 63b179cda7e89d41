<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { reactive } from 'vue'
import { api } from '@/api'
import FormDialog from '@/common/FormDialog.vue'
import FormField from '@/common/FormField.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import NumberField from './dialog/NumberField.vue'
import { ruleWords, type Category } from './rules'

const props = defineProps<{ agent: string; category?: Category }>()
const emit = defineEmits<{ saved: [] }>()

const t = texts({
  edit: ['Edit category', '编辑类别'],
  description: ['Description', '说明'],
  allowed: ['Its rules can be', '此类别的规则可以'],
  deletable: ['Deleted', '删除'],
  can_disable: ['Switched off', '停用'],
  compressible: ['Merged and compressed', '合并与压缩'],
  priority: ['Priority', '优先级'],
  priorityHelp: [
    'From 1 to 99. With a higher one, its new rules go nearer the top. Safety rules always come first.',
    '1 到 99。数值越大，新规则排得越靠前；安全规则始终排在最前。',
  ],
})
const ALLOWED = ['deletable', 'can_disable', 'compressible'] as const
const NEW = { name: '', description: '', deletable: true, can_disable: true, compressible: true, priority: 30 }

const { name, description, deletable, can_disable, compressible, priority } = props.category ?? NEW
const body = reactive({ name, description, deletable, can_disable, compressible, priority })

async function send() {
  const id = props.agent
  await (props.category
    ? api.put('/agents/{id}/rule-categories/{name}', { params: { path: { id, name } }, body })
    : api.post('/agents/{id}/rule-categories', { params: { path: { id } }, body }))
  emit('saved')
}
</script>

<template>
  <FormDialog :title="category ? t.edit : ruleWords.addCategory" :send="send" :field-of="{ name_taken: 'name' }">
    <TextField v-model="body.name" field="name" autofocus :label="words.name" />
    <TextField v-model="body.description" field="description" type="textarea" :label="t.description" />
    <FormField :label="t.allowed">
      <div class="row wrap">
        <NCheckbox v-for="key in ALLOWED" :key="key" v-model:checked="body[key]">{{ t[key] }}</NCheckbox>
      </div>
    </FormField>
    <NumberField v-model="body.priority" field="priority" :label="t.priority" :help="t.priorityHelp" />
  </FormDialog>
</template>

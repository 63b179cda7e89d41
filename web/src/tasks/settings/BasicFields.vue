<script setup lang="ts">
import { NAutoComplete } from 'naive-ui'
import { computed } from 'vue'
import AgentSelect from '@/agents/AgentSelect.vue'
import { api } from '@/api'
import type { TaskDocument } from '@/api/types'
import FormField from '@/common/FormField.vue'
import { useLoad } from '@/common/load'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import { keyOf } from '../keyOf'
import FieldRow from './FieldRow.vue'

const document = defineModel<TaskDocument>({ required: true })

const t = texts({
  nameExample: ['Such as: Daily fault report', '例如：设备故障日报'],
  category: ['Category', '分类'],
  categoryHint: ['Choose one, or type a new one', '选择或输入新分类'],
  description: ['Description', '描述'],
  descriptionHint: ['What it is for, so that a colleague can tell', '写明用途，方便同事了解'],
  agent: ['Governed by an agent', '所属智能体'],
  noAgent: ['None: its steps may use any skill', '不指定：步骤可使用任何技能'],
  agentHelp: [
    'Its steps may use only that agent’s skills and connections. AI steps follow its instructions and use its model.',
    '步骤只能使用该智能体的技能和连接；人工智能步骤会遵循它的角色设定，并使用它的模型。',
  ],
})

const name = keyOf(document, 'name', '')
const category = keyOf(document, 'category', '')
const description = keyOf(document, 'description', '')
const agent = keyOf(document, 'agent', '')

const known = useLoad(async () => (await api.get('/categories')).items.map(({ name }) => name))
/** What is typed comes first, since Enter takes the first. */
const suggestions = computed(() => {
  const [all, typed] = [known.data ?? [], category.value]
  const others = all.includes(typed) ? all : all.filter((name) => name.toLowerCase().includes(typed.toLowerCase()))
  return typed && others.length ? [...new Set([typed, ...others])] : others
})
</script>

<template>
  <FieldRow>
    <TextField v-model="name" :label="words.name" field="name" :placeholder="t.nameExample" required />
    <FormField v-slot="{ id }" :label="t.category" field="category">
      <NAutoComplete
        v-model:value="category"
        :options="suggestions"
        :get-show="() => true"
        :placeholder="t.categoryHint"
        :input-props="{ id, autocomplete: 'off' }"
        clearable
      />
    </FormField>
  </FieldRow>
  <TextField
    v-model="description"
    :label="t.description"
    field="description"
    type="textarea"
    :placeholder="t.descriptionHint"
  />
  <FormField v-slot="{ id }" :label="t.agent" field="agent" :help="agent ? t.agentHelp : undefined">
    <AgentSelect :id="id" v-model="agent" :placeholder="t.noAgent" />
  </FormField>
</template>

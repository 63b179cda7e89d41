<script setup lang="ts">
import { computed } from 'vue'
import type { Schemas } from '@/api/types'
import FormField from '@/common/FormField.vue'
import type { Load } from '@/common/load'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import ConnectionSelect from '@/schema/ConnectionSelect.vue'
import DurationInput from '@/schema/DurationInput.vue'
import NumberInput from '@/schema/NumberInput.vue'
import { keyOf } from '@/tasks/keyOf'
import ChoiceField from '@/tasks/settings/ChoiceField.vue'
import CountField from '@/tasks/settings/CountField.vue'
import FieldRow from '@/tasks/settings/FieldRow.vue'
import NamesField from './NamesField.vue'

const props = defineProps<{ connections: Load<Schemas['Connection'][]> }>()
const model = defineModel<Schemas['ModelChoice']>({ required: true })

const t = texts({
  connection: ['Model connection', '模型连接'],
  usual: ['The default model', '默认模型'],
  name: ['Another model on that server', '改用该服务器上的其他模型'],
  nameHint: ['As the connection says', '按连接的设置'],
  temperature: ['Temperature', '温度'],
  temperatureHelp: ['From 0 (steady) to 2 (varied)', '0（稳定）到 2（多变）'],
  length: ['Longest reply, in tokens', '回复长度上限（token）'],
  timeout: ['Time limit of a reply', '单次回复时限'],
  thinking: ['Thinking', '深度思考'],
  own: ['As usual', '默认'],
  fallbacks: ['Fall-backs', '备用模型'],
  fallbacksHelp: ['Tried in this order when the model fails.', '模型出错时，按此顺序改用。'],
})
const thinkingNames = texts({ own: ['As the model likes', '由模型决定'], on: ['On', '开启'], off: ['Off', '关闭'] })

const connection = keyOf(model, 'connection', null)
const name = keyOf(model, 'name', '')
const temperature = keyOf(model, 'temperature', null)
const length = keyOf(model, 'max_tokens', null)
const timeout = keyOf(model, 'timeout', '')
const thinking = keyOf(model, 'thinking', null)
const fallbacks = keyOf(model, 'fallbacks', [])
const models = computed(() => props.connections.data?.filter(({ kind }) => kind === 'model'))
</script>

<template>
  <FieldRow>
    <FormField v-slot="{ id }" field="model.connection" :label="t.connection">
      <ConnectionSelect
        :id="id"
        v-model="connection"
        kind="model"
        :placeholder="t.usual"
        @update:model-value="connections.reload"
      />
    </FormField>
    <TextField v-model="name" field="model.name" :label="t.name" :placeholder="t.nameHint" />
  </FieldRow>
  <FieldRow>
    <ChoiceField
      field="model.thinking"
      :label="t.thinking"
      :names="thinkingNames"
      :model-value="thinking === null ? 'own' : thinking ? 'on' : 'off'"
      @update:model-value="thinking = $event === 'own' ? null : $event === 'on'"
    />
    <FormField v-slot="{ id }" field="model.temperature" :label="t.temperature">
      <NumberInput :id="id" v-model="temperature" :placeholder="t.temperatureHelp" />
    </FormField>
  </FieldRow>
  <FieldRow>
    <CountField v-model="length" field="model.max_tokens" :label="t.length" :min="1" :placeholder="t.own" />
    <FormField v-slot="{ id }" field="model.timeout" :label="t.timeout">
      <DurationInput :id="id" v-model="timeout" placeholder="5m" />
    </FormField>
  </FieldRow>
  <NamesField
    v-model="fallbacks"
    field="model.fallbacks"
    :label="t.fallbacks"
    :help="t.fallbacksHelp"
    :choices="models"
    :failure="connections.error"
  />
</template>

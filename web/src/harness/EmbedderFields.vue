<!-- Chooses an embedding model, and tries it as it is typed, saved or not. -->
<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui'
import { ref, shallowRef, watch } from 'vue'
import { api } from '@/api'
import { describeError } from '@/api/error'
import type { Schemas } from '@/api/types'
import FormField from '@/common/FormField.vue'
import { formatDuration } from '@/common/format'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import { translate } from '@/language/server'
import ConnectionSelect from '@/schema/ConnectionSelect.vue'

const choice = defineModel<Schemas['EmbedderChoice']>({ required: true })

const t = texts({
  connection: ['Model connection', '模型连接'],
  usual: ['The default model’s server', '默认模型所在的服务'],
  name: ['Model name', '模型名称'],
  own: ['As the connection says', '按连接的设置'],
  example: ['Such as bge-m3', '例如 bge-m3'],
  test: ['Test', '测试'],
  works: (dimensions: number, time: string) => [
    `It works: ${dimensions} dimensions, in ${time}.`,
    `可以使用：${dimensions} 维，用时 ${time}。`,
  ],
})

const isTesting = ref(false)
const outcome = shallowRef<Schemas['EmbedderTest'] | { error: unknown }>()
watch(choice, () => (outcome.value = undefined))

async function test() {
  const body = choice.value
  isTesting.value = true
  const answer = await api.post('/harness/search/test', { body }).catch((error: unknown) => ({ error }))
  isTesting.value = false
  if (body === choice.value) outcome.value = answer
}
</script>

<template>
  <div class="stack">
    <FormField v-slot="{ id }" field="embedder.connection" :label="t.connection">
      <ConnectionSelect
        :id="id"
        :model-value="choice.connection"
        kind="model"
        :placeholder="t.usual"
        @update:model-value="choice = { ...choice, connection: $event || null }"
      />
    </FormField>
    <TextField
      :model-value="choice.model"
      field="embedder.model"
      :label="t.name"
      :placeholder="choice.connection ? t.own : t.example"
      @update:model-value="choice = { ...choice, model: $event?.trim() || null }"
    />
    <div>
      <NButton :loading="isTesting" @click="test">{{ t.test }}</NButton>
    </div>
    <template v-if="outcome">
      <NAlert v-if="'error' in outcome" type="error">{{ describeError(outcome.error) }}</NAlert>
      <NAlert v-else-if="outcome.dimensions" type="success">
        {{ t.works(outcome.dimensions, formatDuration(outcome.duration_ms)) }}
      </NAlert>
      <NAlert v-else type="error">{{ translate(outcome.message ?? '') }}</NAlert>
    </template>
  </div>
</template>

<script setup lang="ts">
import { computed } from 'vue'
import { apiAddress } from '@/api'
import { texts } from '@/language'
import CodeSample from '../CodeSample.vue'
import { exampleOf } from './curl'
import { contentOf, needsToken, propertiesOf, type Operation, type Payload, type Schemas } from './openapi'
import PropertyList from './PropertyList.vue'
import ProseText from './ProseText.vue'

const props = defineProps<{ operation: Operation; schemas: Schemas }>()

const t = texts({
  open: ['This needs no API key.', '此接口不需要 API 密钥。'],
  path: ['Path parameters', '路径参数'],
  query: ['Query parameters', '查询参数'],
  header: ['Headers', '请求头'],
  request: ['Request body', '请求体'],
  answer: (status: string) => [`Answer ${status}`, `响应 ${status}`],
  empty: ['No content', '无内容'],
})

function describe(title: string, payload: Payload) {
  const content = contentOf(payload)
  const note = [content?.type ?? t.empty, payload.description].filter(Boolean).join(' · ')
  return { title, note, properties: propertiesOf(content?.schema ?? {}, props.schemas) }
}

const sections = computed(() => {
  const { parameters = [], requestBody, responses } = props.operation
  const places = (['path', 'query', 'header'] as const).map((place) => ({
    title: t[place],
    properties: parameters
      .filter((parameter) => parameter.in === place)
      .map(({ name, required, description, schema }) => ({
        name,
        required,
        schema: { ...schema, ...(description && { description }) },
      })),
  }))
  // Every operation fails in the same form, which the page gives once.
  const answers = Object.entries(responses).filter(([status]) => status !== 'default')
  return [
    ...places.filter(({ properties }) => properties.length),
    ...(requestBody ? [describe(t.request, requestBody)] : []),
    ...answers.map(([status, answer]) => describe(t.answer(status), answer)),
  ]
})
</script>

<template>
  <div class="stack">
    <p v-if="operation.description"><ProseText :text="operation.description" /></p>
    <p v-if="!needsToken(operation)" class="muted">{{ t.open }}</p>
    <CodeSample :text="exampleOf(operation, schemas, apiAddress())" />
    <PropertyList v-for="section in sections" :key="section.title" v-bind="section" :schemas="schemas" />
  </div>
</template>

<script setup lang="ts">
import { apiUrl } from '@/api'
import PanelCard from '@/common/PanelCard.vue'
import { texts } from '@/language'
import CodeSample from '../CodeSample.vue'
import { curl, TOKEN } from './curl'
import type { Schemas } from './openapi'
import PropertyRow from './PropertyRow.vue'

defineProps<{ schemas: Schemas }>()

const t = texts({
  title: ['How to call the API', '如何调用'],
  key: [
    'Send an API key with each request. The request then acts as you, in your space.',
    '每个请求都要带上 API 密钥，请求将以你的身份、在你的空间内执行。',
  ],
  create: ['Create a key', '去创建密钥'],
  capitals: [
    'In the examples, replace the words in capitals with your own values.',
    '示例中的大写单词需要换成实际的值。以下接口说明为英文。',
  ],
  errors: ['A request that fails is answered in this form:', '请求失败时，响应的格式如下：'],
})

const example = `export ${TOKEN.slice(1)}=YOUR_KEY\n${curl({ url: apiUrl('/tasks'), token: TOKEN })}`
const problem = { name: 'ProblemDocument', schema: { $ref: '#/components/schemas/ProblemDocument' } }
</script>

<template>
  <PanelCard :title="t.title">
    <p>
      {{ t.key }} <RouterLink to="/configuration/keys">{{ t.create }}</RouterLink>
    </p>
    <CodeSample :text="example" />
    <p class="muted">{{ t.capitals }}</p>
    <p>{{ t.errors }}</p>
    <ul class="plain">
      <PropertyRow :property="problem" :schemas="schemas" />
    </ul>
  </PanelCard>
</template>

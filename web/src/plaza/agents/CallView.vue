<script setup lang="ts">
import { writeJson } from '@/api/json'
import type { Schemas } from '@/api/types'
import FormField from '@/common/FormField.vue'
import CodeSample from '@/configuration/CodeSample.vue'
import { texts } from '@/language'

/** `secret` takes the place of the call's shell variable. */
const props = defineProps<{ call: Schemas['ApiCall']; secret?: string }>()

const t = texts({
  address: ['Address (POST)', '接口地址（POST）'],
  authentication: ['Authentication', '鉴权方式'],
  none: ['None', '无需鉴权'],
  example: ['Request, as JSON', '请求示例（JSON）'],
  answer: (place: string) =>
    place ? [`The reply holds the answer at ${place}.`, `回答在响应的 ${place} 字段中。`] : ['', ''],
  curl: ['curl command', 'cURL 调用示例'],
})

function filled(text: string): string {
  const { call, secret } = props
  return secret && call.key_variable ? text.replaceAll(`$${call.key_variable}`, () => secret) : text
}
</script>

<template>
  <FormField :label="t.address"><CodeSample :text="call.address" /></FormField>
  <FormField :label="t.authentication">
    <CodeSample v-if="call.authentication" :text="filled(call.authentication)" />
    <p v-else class="muted">{{ t.none }}</p>
  </FormField>
  <FormField :label="t.example" :help="t.answer(call.answer)"
    ><CodeSample :text="writeJson(call.example, 2)"
  /></FormField>
  <FormField :label="t.curl"><CodeSample :text="filled(call.curl)" /></FormField>
</template>

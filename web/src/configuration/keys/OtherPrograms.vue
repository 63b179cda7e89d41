<!-- What to paste into a program that speaks MCP or OpenAI's API. -->
<script setup lang="ts">
import { computed } from 'vue'
import { writeJson } from '@/api/json'
import FormField from '@/common/FormField.vue'
import PanelCard from '@/common/PanelCard.vue'
import { texts } from '@/language'
import CodeSample from '../CodeSample.vue'
import { curl } from '../reference/curl'

const PLACEHOLDER = 'YOUR_KEY'

const props = defineProps<{ secret?: string }>()

const t = texts({
  tools: ['Use your tasks from an AI app', '在 AI 应用中使用你的任务'],
  toolsHelp: [
    'Add Lingshu as an MCP server (Streamable HTTP). Each of your tasks becomes a tool that the app can run.',
    '把灵枢添加为 MCP 服务器（Streamable HTTP），你的每个任务都会成为该应用可以调用的工具。',
  ],
  models: ['Use your agents as models', '把你的智能体当作模型使用'],
  modelsHelp: [
    'Add Lingshu as an OpenAI-compatible service. A model’s name is an agent’s name. Calls that need approval wait for you here in Lingshu.',
    '把灵枢添加为 OpenAI 兼容服务，模型名称就是智能体的名称。需要审批的调用仍要在灵枢里审批。',
  ],
  address: ['Address', '服务地址'],
  configuration: ['For an app that takes JSON', 'JSON 配置'],
  example: ['Try it', '试一试'],
  hello: ['Hello', '你好'],
  replace: [`Replace ${PLACEHOLDER} with a key.`, `请把 ${PLACEHOLDER} 换成你的密钥。`],
})

const mcp = new URL('mcp', document.baseURI).href
const openai = new URL('v1', document.baseURI).href
const token = computed(() => props.secret ?? PLACEHOLDER)
const help = computed(() => (props.secret ? undefined : t.replace))

const configuration = computed(() => {
  const lingshu = { type: 'http', url: mcp, headers: { Authorization: `Bearer ${token.value}` } }
  return writeJson({ mcpServers: { lingshu } }, 2)
})
const example = computed(() => {
  const json = { model: 'Lingshu', messages: [{ role: 'user', content: t.hello }] }
  return curl({ method: 'POST', url: `${openai}/chat/completions`, token: token.value, json })
})
</script>

<template>
  <div class="other-programs">
    <PanelCard :title="t.tools">
      <p class="muted">{{ t.toolsHelp }}</p>
      <FormField :label="t.address"><CodeSample :text="mcp" /></FormField>
      <FormField :label="t.configuration" :help="help"><CodeSample :text="configuration" /></FormField>
    </PanelCard>
    <PanelCard :title="t.models">
      <p class="muted">{{ t.modelsHelp }}</p>
      <FormField :label="t.address"><CodeSample :text="openai" /></FormField>
      <FormField :label="t.example" :help="help"><CodeSample :text="example" /></FormField>
    </PanelCard>
  </div>
</template>

<style scoped>
.other-programs {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr));
  gap: inherit;
}
</style>

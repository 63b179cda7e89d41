<!-- One request as it was sent. Key it by its id. -->
<script setup lang="ts">
import { NRadioButton, NRadioGroup } from 'naive-ui'
import { computed, ref } from 'vue'
import { api } from '@/api'
import { writeJson } from '@/api/json'
import type { Schemas } from '@/api/types'
import CopyButton from '@/common/CopyButton.vue'
import { formatCount, formatTime } from '@/common/format'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import JsonView from '@/data/JsonView.vue'
import LongText from '@/data/LongText.vue'
import { say, texts, type Pair } from '@/language'
import ErrorText from '@/monitor/ErrorText.vue'
import { textOf, type Body, type Role } from './messages'
import StageTable from './StageTable.vue'

const props = defineProps<{ run: string; id: string }>()

const t = texts({
  size: (tokens: string) => [`about ${tokens} tokens`, `约 ${tokens} token`],
  budget: (tokens: string) => [`budget ${tokens}`, `预算 ${tokens}`],
  counted: (tokens: string) => [`the server counted ${tokens}`, `服务端计为 ${tokens}`],
  unsent: ['It was refused before it left, so nothing was sent.', '请求在发出之前就被拒绝，没有发送任何内容。'],
  messages: ['Messages', '消息'],
  json: ['Exact request', '原始请求'],
  tools: ['Tools on offer', '可用工具'],
})
const ROLES: Record<Role, Pair> = {
  system: ['System', '系统提示'],
  user: ['User', '用户'],
  assistant: ['Model', '模型'],
  tool: ['Result of a tool', '工具结果'],
}

const load = useLoad(() =>
  api.get('/runs/{id}/requests/{request}', { params: { path: { id: props.run, request: props.id } } }),
)
const body = computed(() => load.data?.body as Body | undefined)
const isExact = ref(false)

const factsOf = ({ model, at, tokens, budget, input_tokens }: Schemas['ModelRequest']) => [
  model,
  formatTime(at),
  t.size(formatCount(tokens)),
  budget && t.budget(formatCount(budget)),
  input_tokens && t.counted(formatCount(input_tokens)),
]
</script>

<template>
  <LoadState v-slot="{ data: request }" :load="load">
    <p class="small muted">{{ factsOf(request).filter(Boolean).join(' · ') }}</p>
    <ErrorText v-if="request.error" :error="request.error" />
    <StageTable v-if="request.stages.length" :id="request.id" :stages="request.stages" />
    <p v-if="!body" class="muted">{{ t.unsent }}</p>
    <template v-else>
      <div class="row">
        <NRadioGroup v-model:value="isExact" size="small">
          <NRadioButton :value="false">{{ t.messages }}</NRadioButton>
          <NRadioButton :value="true">{{ t.json }}</NRadioButton>
        </NRadioGroup>
        <span class="grow" />
        <CopyButton :text="() => writeJson(body)" />
      </div>
      <JsonView v-if="isExact" :value="body" />
      <template v-else>
        <section v-if="body.tools" :aria-label="t.tools">
          <h3 class="small muted">{{ t.tools }}</h3>
          <code class="small">{{ body.tools.map((tool) => tool.function.name).join(', ') }}</code>
        </section>
        <section v-for="(message, index) in body.messages" :key="index" :aria-label="say(ROLES[message.role])">
          <h3 class="small muted">{{ say(ROLES[message.role]) }}</h3>
          <LongText v-slot="{ shown }" :text="textOf(message)"
            ><p class="small words">{{ shown }}</p></LongText
          >
        </section>
      </template>
    </template>
  </LoadState>
</template>

<style scoped>
section {
  padding-left: 12px;
  border-left: 2px solid var(--line);
}
.words {
  white-space: pre-wrap;
}
h3 {
  margin: 0 0 2px;
  font-weight: 500;
}
</style>

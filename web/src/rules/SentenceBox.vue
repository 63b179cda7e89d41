<!-- A sentence becomes a proposed rule. It stays in the box until that rule is saved. -->
<script setup lang="ts">
import { Sparkles } from '@lucide/vue'
import { NButton, NInput } from 'naive-ui'
import { ref } from 'vue'
import { api } from '@/api'
import AssistantNotice from '@/assistant/AssistantNotice.vue'
import AssistantStatus from '@/assistant/AssistantStatus.vue'
import { useAssistant, useAssistantState } from '@/assistant/useAssistant'
import { texts } from '@/language'
import RuleDialog from './dialog/RuleDialog.vue'
import type { Category } from './rules'

/** With no `agent`, it makes a safety rule for all agents. */
const props = defineProps<{ agent?: string; categories?: Category[] }>()
const emit = defineEmits<{ saved: [] }>()

const t = texts({
  label: ['Say a rule in a sentence', '用一句话描述规则'],
  example: [
    'Say it in a sentence: stop a run that takes more than 60 seconds',
    '用一句话描述，如：当处理时间超过60秒时自动终止任务',
  ],
  read: ['Make a rule', '生成规则'],
  noModel: [
    'Common sentences about limits are read without a model. Others need one.',
    '关于限制的常见说法无需模型即可识别，其他说法需要模型。',
  ],
  byHand: ['Make this rule by hand', '手动设置这条规则'],
})

const { load } = useAssistantState()
const sentence = ref('')
const isByHand = ref(false)
const asking = useAssistant((signal) =>
  api.post('/assistant/rule', { body: { sentence: sentence.value.trim(), agent: props.agent }, signal }),
)

function read() {
  if (sentence.value.trim() && asking.phase !== 'working') void asking.ask()
}

function close() {
  isByHand.value = false
  asking.drop()
}

function saved() {
  sentence.value = ''
  emit('saved')
}
</script>

<template>
  <div class="stack box">
    <form class="row wrap" @submit.prevent="read">
      <NInput
        v-model:value="sentence"
        class="sentence"
        :placeholder="t.example"
        :readonly="asking.phase === 'working'"
        :input-props="{ 'aria-label': t.label, autocomplete: 'off' }"
      >
        <template #prefix><Sparkles :size="15" class="faint" /></template>
      </NInput>
      <NButton type="primary" secondary attr-type="submit" :disabled="!sentence.trim()">{{ t.read }}</NButton>
      <slot />
    </form>
    <p v-if="load.data?.state === 'no_model'" class="small muted">{{ t.noModel }}</p>
    <AssistantNotice v-else />
    <AssistantStatus :asking="asking" />
    <p v-if="asking.error">
      <button type="button" class="plain link" @click="isByHand = true">{{ t.byHand }}</button>
    </p>
    <RuleDialog
      v-if="asking.answer || isByHand"
      :agent="agent"
      :categories="categories"
      :proposal="asking.answer"
      :text="sentence"
      @saved="saved"
      @close="close"
    />
  </div>
</template>

<style scoped>
.box {
  gap: 8px;
}
.sentence {
  flex: 1 1 300px;
}
</style>

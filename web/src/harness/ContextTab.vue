<script setup lang="ts">
import { api } from '@/api'
import { texts } from '@/language'
import NumberRow from './NumberRow.vue'
import SectionForm from './SectionForm.vue'
import SwitchRow from './SwitchRow.vue'

const t = texts({
  purpose: [
    'How much a model is told at once, when a long conversation is summarised, and what is recalled for each message.',
    '控制每次发给模型的内容多少、长对话何时压缩为摘要，以及每条消息召回哪些内容。',
  ],
  budget: ['Budget of a prompt', '提示词预算'],
  budgetHelp: [
    'Leave it empty to use the model’s context window, less room for the reply. Earlier turns give way first.',
    '留空则按模型的上下文长度（扣除留给回答的部分）。超出时先略去较早的对话。',
  ],
  compact: ['Summarise old turns', '对话压缩'],
  compactHelp: [
    'The agent’s model does it in the background. Each summary counts as a model call.',
    '由智能体的模型在后台完成，每次摘要计为一次模型调用。',
  ],
  atTurns: ['When there are', '触发轮数'],
  atTurnsHelp: ['So many turns that have no summary yet.', '尚未压缩的对话达到这么多轮时开始压缩。'],
  atTokens: ['Or when they hold', '触发长度'],
  atTokensHelp: [
    'With a small budget it happens sooner, once they fill half of the room.',
    '未压缩的对话达到这个长度时也会压缩。预算较小时，占满一半空间就会压缩。',
  ],
  keep: ['Keep as they are', '保留原文'],
  keepHelp: ['The latest turns, which are not summarised yet.', '最近的这几轮暂不压缩。'],
  summary: ['Longest summary', '摘要长度上限'],
  summaryHelp: ['As it nears this, the model condenses it.', '接近上限时，由模型再次精简。'],
  recall: ['Recall', '召回'],
  recallHelp: [
    'Each message is looked up in the conversation’s past, in memory and in experience.',
    '根据每条消息，从对话历史、记忆和经验中查找相关内容。',
  ],
  timeout: ['Time limit of recall', '召回超时'],
  timeoutHelp: ['After this the turn goes on with what has been found.', '超时后带着已找到的内容继续回答。'],
  passages: ['Passages from the past', '召回的历史段落数'],
  passagesHelp: ['The most that are recalled from earlier turns.', '最多从较早的对话中召回多少段。'],
  tokens: ['tokens', 'token'],
  turns: ['turns', '轮'],
  seconds: ['seconds', '秒'],
})
</script>

<template>
  <SectionForm
    v-slot="{ form }"
    :purpose="t.purpose"
    :read="() => api.get('/harness/context')"
    :save="(body) => api.put('/harness/context', { body })"
  >
    <NumberRow
      v-model="form.budget"
      field="budget"
      :title="t.budget"
      :explanation="t.budgetHelp"
      :step="1000"
      :unit="t.tokens"
    />
    <SwitchRow v-model="form.compact" :title="t.compact" :explanation="t.compactHelp" />
    <NumberRow
      v-model="form.compact_at_turns"
      field="compact_at_turns"
      :title="t.atTurns"
      :explanation="t.atTurnsHelp"
      :unit="t.turns"
    />
    <NumberRow
      v-model="form.compact_at_tokens"
      field="compact_at_tokens"
      :title="t.atTokens"
      :explanation="t.atTokensHelp"
      :step="1000"
      :unit="t.tokens"
    />
    <NumberRow v-model="form.keep_turns" field="keep_turns" :title="t.keep" :explanation="t.keepHelp" :unit="t.turns" />
    <NumberRow
      v-model="form.summary_tokens"
      field="summary_tokens"
      :title="t.summary"
      :explanation="t.summaryHelp"
      :step="200"
      :unit="t.tokens"
    />
    <SwitchRow v-model="form.recall" :title="t.recall" :explanation="t.recallHelp" />
    <NumberRow
      v-model="form.recall_seconds"
      field="recall_seconds"
      :title="t.timeout"
      :explanation="t.timeoutHelp"
      :unit="t.seconds"
    />
    <NumberRow
      v-model="form.recall_passages"
      field="recall_passages"
      :title="t.passages"
      :explanation="t.passagesHelp"
    />
  </SectionForm>
</template>

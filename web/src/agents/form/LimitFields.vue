<script setup lang="ts">
import { texts } from '@/language'
import { keyOf } from '@/tasks/keyOf'
import ChoiceField from '@/tasks/settings/ChoiceField.vue'
import CountField from '@/tasks/settings/CountField.vue'
import FieldRow from '@/tasks/settings/FieldRow.vue'
import { approvalNames, type AgentDocument } from '../agents'

const agent = defineModel<AgentDocument>({ required: true })

const t = texts({
  approval: ['Approval', '审批方式'],
  dangerous: [
    'It reads your data freely. It waits before it writes, sends, deletes, starts a task or opens an address that you did not give.',
    '读取你的数据无需审批；写入、发送、删除、启动任务或打开你未提供的网址之前，会等你同意。',
  ],
  all: ['It waits for you even before it reads.', '即使只是读取，也会先等你同意。'],
  none: [
    'It writes, sends and deletes unasked. Only a few calls still wait, such as a dangerous SSH command.',
    '写入、发送和删除都不再询问。只有危险的 SSH 命令等少数调用仍需审批。',
  ],
  rounds: ['Most rounds for one message', '每条消息最多轮数'],
  roundsHelp: ['Each time that the model is asked is a round.', '每询问一次模型算一轮。'],
  run_calls: ['Model calls for one run', '每次执行的模型调用上限'],
  run_tokens: ['Tokens for one run', '每次执行的 token 上限'],
  daily_calls: ['Model calls in a day', '每天的模型调用上限'],
  daily_tokens: ['Tokens in a day', '每天的 token 上限'],
  unlimited: ['No limit of its own', '不单独限制'],
})

const approval = keyOf(agent, 'approval', 'dangerous')
const rounds = keyOf(agent, 'rounds', null)
const budget = keyOf(agent, 'budget', {})
const BUDGETS = [
  ['run_calls', 'run_tokens'],
  ['daily_calls', 'daily_tokens'],
] as const
</script>

<template>
  <ChoiceField v-model="approval" field="approval" :label="t.approval" :names="approvalNames" :help="t[approval]" />
  <CountField v-model="rounds" field="rounds" :label="t.rounds" :help="t.roundsHelp" :min="1" placeholder="20" />
  <FieldRow v-for="keys in BUDGETS" :key="keys[0]">
    <CountField
      v-for="key in keys"
      :key="key"
      :model-value="budget[key] ?? null"
      :field="`budget.${key}`"
      :label="t[key]"
      :min="0"
      :placeholder="t.unlimited"
      @update:model-value="budget = { ...budget, [key]: $event }"
    />
  </FieldRow>
</template>

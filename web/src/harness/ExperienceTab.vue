<script setup lang="ts">
import { api } from '@/api'
import { texts } from '@/language'
import NumberRow from './NumberRow.vue'
import SectionForm from './SectionForm.vue'
import SwitchRow from './SwitchRow.vue'

const t = texts({
  purpose: [
    'What goes wrong for an agent is logged, and it is reminded when it is asked something similar. Your own corrections are always kept.',
    '智能体遇到的问题会被记录下来，下次遇到类似的请求时提醒它。你亲自做的纠正总会保留。',
  ],
  open: ['See incidents, suggestions and notes', '查看事件、建议和注意事项'],
  failures: ['Log skill failures', '记录技能失败'],
  failuresHelp: [
    'A call that failed or timed out. One that you rejected or stopped is no failure.',
    '调用失败或超时。被你驳回或停止的调用不算失败。',
  ],
  validation: ['Log validation errors', '记录校验错误'],
  validationHelp: ['Bad arguments, or a tool that does not exist.', '参数有误，或调用了不存在的工具。'],
  blocks: ['Log guard blocks', '记录护栏拦截'],
  blocksHelp: ['Also its warnings, and plans that the checker rejects.', '也包括护栏的警告和未通过审核的计划。'],
  outages: ['Log embedding outages', '记录向量服务中断'],
  outagesHelp: ['Search then goes on by keyword.', '中断期间，检索会改用关键词继续。'],
  keep: ['Incidents to keep', '保留的事件数'],
  keepHelp: [
    'Repeats count as one. Those that happened longest ago go first.',
    '重复发生的算一条。超出时，先删除最久没有发生的。',
  ],
  recall: ['Recall incidents', '召回经验'],
  recallHelp: [
    'An agent is told of up to three of its own that happened in similar situations.',
    '把智能体在类似情形下遇到过的事件告诉它，最多三条。',
  ],
  similarity: ['How similar', '召回的相似度'],
  similarityHelp: [
    'From 0 to 1. Raise it if agents are reminded of things that have nothing to do with the question.',
    '取值 0 到 1。如果智能体总想起与问题无关的事，请调高。',
  ],
  notes: ['Put notes in prompts', '在提示词中加入注意事项'],
  notesHelp: ['A note on a skill is given only where that skill is offered.', '技能的注意事项只在提供该技能时加入。'],
})
</script>

<template>
  <SectionForm
    v-slot="{ form }"
    :purpose="t.purpose"
    :read="() => api.get('/harness/experience')"
    :save="(body) => api.put('/harness/experience', { body })"
  >
    <p>
      <RouterLink to="/experience">{{ t.open }}</RouterLink>
    </p>
    <SwitchRow v-model="form.skill_failures" :title="t.failures" :explanation="t.failuresHelp" />
    <SwitchRow v-model="form.validation_errors" :title="t.validation" :explanation="t.validationHelp" />
    <SwitchRow v-model="form.guard_blocks" :title="t.blocks" :explanation="t.blocksHelp" />
    <SwitchRow v-model="form.embedding_outages" :title="t.outages" :explanation="t.outagesHelp" />
    <NumberRow v-model="form.keep" field="keep" :title="t.keep" :explanation="t.keepHelp" :step="100" />
    <SwitchRow v-model="form.recall" :title="t.recall" :explanation="t.recallHelp" />
    <NumberRow
      v-model="form.similarity"
      field="similarity"
      :title="t.similarity"
      :explanation="t.similarityHelp"
      :step="0.05"
    />
    <SwitchRow v-model="form.notes" :title="t.notes" :explanation="t.notesHelp" />
  </SectionForm>
</template>

<script setup lang="ts">
import { api } from '@/api'
import { texts } from '@/language'
import NumberRow from './NumberRow.vue'
import SectionForm from './SectionForm.vue'
import SwitchRow from './SwitchRow.vue'

const t = texts({
  purpose: [
    'Each agent has a memory of each user: a profile, long-term facts and daily notes. You can read yours on the Memory page.',
    '每个智能体对每位用户各有一份记忆，包括用户画像、长期记忆和每日记录。你可以在“记忆”页面查看自己的那一份。',
  ],
  size: ['Condense long-term memory at', '长期记忆的整理阈值'],
  sizeHelp: [
    'The agent’s model then shortens it, and the earlier version is kept. It is full at twice this size.',
    '超过后由智能体的模型精简，并保留整理前的版本。达到该值的两倍时不能再添加。',
  ],
  conversations: ['Notes from conversations', '记录对话摘要'],
  conversationsHelp: [
    'When a long conversation is summarised, the summary is kept as a note of that day.',
    '较长的对话被压缩时，把摘要存为当天的记录。',
  ],
  tasks: ['Notes from tasks', '记录任务结果'],
  tasksHelp: [
    'An agent’s step in a task leaves one short note a day, so that the next run knows of the last.',
    '任务中的智能体步骤每天留下一条简短记录，让下一次执行知道上一次的结果。',
  ],
  kept: ['Notes kept', '保留的记录条数'],
  keptHelp: ['In each memory. The oldest go first.', '每份记忆最多保留这么多条，超出时先删除最早的。'],
})
</script>

<template>
  <SectionForm
    v-slot="{ form }"
    :purpose="t.purpose"
    :read="() => api.get('/harness/memory')"
    :save="(body) => api.put('/harness/memory', { body })"
  >
    <NumberRow
      v-model="form.condense_at_kb"
      field="condense_at_kb"
      :title="t.size"
      :explanation="t.sizeHelp"
      :step="10"
      unit="KB"
    />
    <SwitchRow v-model="form.conversation_notes" :title="t.conversations" :explanation="t.conversationsHelp" />
    <SwitchRow v-model="form.task_notes" :title="t.tasks" :explanation="t.tasksHelp" />
    <NumberRow v-model="form.notes_kept" field="notes_kept" :title="t.kept" :explanation="t.keptHelp" :step="100" />
  </SectionForm>
</template>

<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { texts } from '@/language'

defineProps<{ agent?: Schemas['Agent']; hasExamples: boolean }>()
defineEmits<{ pick: [example: string] }>()

const t = texts({ title: ['What can I do for you?', '有什么可以帮你？'] })
const examples = texts({
  files: ['Which files do I have?', '我有哪些文件？'],
  tasks: ['List my tasks and when they next run', '列出我的任务和下次执行时间'],
  remind: ['Remind me every Friday at 4 pm to write the weekly report', '每周五下午 4 点提醒我写周报'],
})
</script>

<template>
  <div class="welcome">
    <img src="/icon.svg" alt="" width="44" height="44" />
    <h2>{{ !agent || agent.default ? t.title : agent.name }}</h2>
    <p v-if="agent?.description" class="muted">{{ agent.description }}</p>
    <div v-if="hasExamples" class="row wrap">
      <button v-for="text in examples" :key="text" class="plain muted" @click="$emit('pick', text)">{{ text }}</button>
    </div>
  </div>
</template>

<style scoped>
.welcome {
  display: grid;
  gap: 12px;
  justify-items: center;
  margin: auto 0;
  text-align: center;
  overflow-wrap: anywhere;
}
h2 {
  font-size: 22px;
}
.row {
  justify-content: center;
  margin-top: 8px;
}
button {
  padding: 6px 14px;
  border: 1px solid var(--line);
  border-radius: 17px;
  font-size: 13px;
}
button:hover {
  background: var(--idle-soft);
  color: var(--text);
}
</style>

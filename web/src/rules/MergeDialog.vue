<script setup lang="ts">
import { ref } from 'vue'
import { api } from '@/api'
import { refusal } from '@/api/refusal'
import FormDialog from '@/common/FormDialog.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import type { Rule } from './rules'

const props = defineProps<{ agent: string; rules: Rule[] }>()
const emit = defineEmits<{ merged: []; stale: [] }>()

const t = texts({
  title: (count: number) => [`Merge ${count} rules`, `合并 ${count} 条规则`],
  merge: ['Merge', '合并'],
  text: ['The rule that replaces them', '合并后的规则'],
  kept: ['The old ones stay in the agent’s earlier versions.', '原规则仍保留在智能体的历史版本中。'],
  stale: [
    'One of them has just been changed. Read them again before you merge.',
    '其中有规则刚被修改，请重新核对后再合并。',
  ],
})

const text = ref(props.rules.map((rule) => rule.text).join('\n'))

async function send() {
  const [path, seen] = [{ id: props.agent }, props.rules]
  const [latest] = (await api.get('/agents/{id}/versions', { params: { path, query: { limit: 1 } } })).items
  // Read after the version, so that no edit can slip in between and be merged away unseen.
  const now = await Promise.all(
    seen.map(({ id }) => api.get('/agents/{id}/rules/{rule}', { params: { path: { ...path, rule: id } } })),
  )
  if (now.some((rule, index) => rule.text !== seen[index]?.text)) {
    emit('stale')
    throw refusal({ field: '', message: t.stale })
  }
  const merges = [{ rules: seen.map(({ id }) => id), text: text.value }]
  const body = { version: latest?.number ?? 0, merges, archives: [] }
  await api.post('/agents/{id}/rules/compression', { params: { path }, body })
  emit('merged')
}
</script>

<template>
  <FormDialog :title="t.title(rules.length)" :action="t.merge" :width="600" :send="send">
    <ul class="muted">
      <li v-for="rule in rules" :key="rule.id">{{ rule.text }}</li>
    </ul>
    <TextField v-model="text" field="text" type="textarea" :label="t.text" :help="t.kept" />
  </FormDialog>
</template>

<style scoped>
ul {
  max-height: 30vh;
  padding-left: 18px;
  overflow: auto;
}
</style>

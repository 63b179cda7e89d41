<!-- What each stage put into a prompt. -->
<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { formatCount } from '@/common/format'
import type { Tone } from '@/common/theme'
import ToneTag from '@/common/ToneTag.vue'
import { say, texts, type Pair } from '@/language'
import { translate } from '@/language/server'

defineProps<{ id: string; stages: Schemas['ContextStage'][] }>()

const t = texts({ stage: ['Stage', '阶段'], tokens: ['Tokens', 'Token 数'], notes: ['Notes', '说明'] })

const NAMES: Record<Schemas['StageName'], Pair> = {
  correlation: ['Correlation id', '关联编号'],
  compaction: ['Earlier turns', '历史与压缩'],
  task_state: ['Progress note', '进度记录'],
  skills: ['Skills', '技能'],
  recall: ['Recall', '召回'],
  rules: ['Soul and rules', '设定与规则'],
  catalogue: ['Knowledge catalogue', '知识库目录'],
  turn: ['This turn', '本轮内容'],
}
const NOTES: Record<Schemas['StageNoteKind'], [Tone, Pair]> = {
  off: ['idle', ['Switched off', '已关闭']],
  skipped: ['idle', ['Not searched again', '沿用首次结果']],
  cached: ['idle', ['Cached', '来自缓存']],
  summarised: ['idle', ['With a summary', '含摘要']],
  timed_out: ['warn', ['Timed out', '已超时']],
  keyword_only: ['warn', ['By keyword only', '仅按关键词']],
  clipped: ['warn', ['Cut short', '已截短']],
  left_out: ['warn', ['Some left out', '部分略去']],
  failed: ['bad', ['Failed', '失败']],
}
</script>

<template>
  <table class="small">
    <thead class="muted">
      <tr>
        <th>{{ t.stage }}</th>
        <th class="count">{{ t.tokens }}</th>
        <th>{{ t.notes }}</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="{ name, tokens, notes } in stages" :key="name">
        <th scope="row">{{ say(NAMES[name]) }}</th>
        <td class="count" :class="{ faint: !tokens }">{{ formatCount(tokens) }}</td>
        <td class="notes">
          <div class="row wrap">
            <code v-if="name === 'correlation'">{{ id }}</code>
            <template v-for="({ kind, detail }, index) in notes" :key="index">
              <ToneTag :tone="NOTES[kind][0]">{{ say(NOTES[kind][1]) }}</ToneTag>
              <span v-if="detail" class="muted">{{ translate(detail) }}</span>
            </template>
          </div>
        </td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
table {
  border-collapse: collapse;
}
th,
td {
  padding: 4px 14px 4px 0;
  border-bottom: 1px solid var(--line);
  font-weight: inherit;
  text-align: left;
}
th,
.count {
  white-space: nowrap;
}
.count {
  font-variant-numeric: tabular-nums;
  text-align: right;
}
.notes {
  width: 100%;
  padding-right: 0;
}
</style>

<script setup lang="ts">
import { formatCount } from '@/common/format'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import type { Document } from './knowledge'

defineProps<{ of: Document }>()

const t = texts({
  queued: ['Queued', '排队中'],
  reading: ['Reading', '读取中'],
  indexing: ['Indexing', '索引中'],
  embedding: ['Vectors', '向量化'],
  ready: ['Ready', '可检索'],
  failed: ['Failed', '失败'],
  keywordOnly: ['Ready by keyword', '可按关键词检索'],
})

const TONES = {
  queued: 'idle',
  reading: 'accent',
  indexing: 'accent',
  embedding: 'accent',
  ready: 'good',
  failed: 'bad',
} as const
</script>

<template>
  <ToneTag v-if="of.keyword_only" tone="warn">{{ t.keywordOnly }}</ToneTag>
  <ToneTag v-else :tone="TONES[of.status]">
    {{ t[of.status] }}
    {{ of.status === 'embedding' ? `${formatCount(of.embedded ?? 0)} / ${formatCount(of.passages)}` : '' }}
  </ToneTag>
</template>

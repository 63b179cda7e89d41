<script setup lang="ts">
import { formatCount } from '@/common/format'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import { isEmbedding, knowledgeWords, type Collection } from './knowledge'

defineProps<{ of: Collection }>()

const t = texts({
  pending: (count: string) => [`${count} to index`, `${count} 篇待索引`],
  embedding: (done: string, all: string) => [`Vectors: ${done} of ${all}`, `向量化 ${done} / ${all}`],
  failed: (count: string) => [`${count} failed`, `${count} 篇失败`],
})
</script>

<template>
  <span class="row wrap small">
    <span class="muted">{{ knowledgeWords.documents(of.documents) }} · {{ knowledgeWords.passages(of.passages) }}</span>
    <ToneTag v-if="of.pending" tone="accent">{{ t.pending(formatCount(of.pending)) }}</ToneTag>
    <ToneTag v-if="isEmbedding(of)" tone="accent">
      {{ t.embedding(formatCount(of.embedded ?? 0), formatCount(of.passages)) }}
    </ToneTag>
    <ToneTag v-if="of.failed" tone="bad">{{ t.failed(formatCount(of.failed)) }}</ToneTag>
  </span>
</template>

<script setup lang="ts">
import { api } from '@/api'
import { useLoad } from '@/common/load'
import SettingRow from '@/common/SettingRow.vue'
import { texts } from '@/language'
import EmbedderFields from './EmbedderFields.vue'
import EmbeddingStatus from './EmbeddingStatus.vue'
import NumberRow from './NumberRow.vue'
import SectionForm from './SectionForm.vue'
import SwitchRow from './SwitchRow.vue'

const t = texts({
  purpose: [
    'How knowledge, memories and experience are found. Search by keyword needs no model.',
    '知识、记忆和经验的检索方式。关键词检索不需要任何模型。',
  ],
  byMeaning: ['Search by meaning too', '同时按语义检索'],
  byMeaningHelp: [
    'Finds passages that say it in other words or another language. All passages are sent to an embedding model.',
    '能找到说法不同或语言不同的内容。所有段落都会发送给向量模型。',
  ],
  model: ['Embedding model', '向量模型'],
  modelHelp: [
    'With another model, everything is embedded again. Search by keyword goes on meanwhile.',
    '更换模型后会重新生成全部向量，期间关键词检索照常可用。',
  ],
  threshold: ['Similarity threshold', '相似度阈值'],
  thresholdHelp: [
    'From 0 to 1. A passage that is less similar is found only by its words.',
    '0 到 1。相似度低于此值的段落，只能通过关键词找到。',
  ],
  results: ['Results', '返回条数'],
  resultsHelp: ['How many passages a search gives.', '每次检索返回的段落数。'],
  size: ['Chunk size', '段落长度'],
  sizeHelp: [
    'The longest passage. Documents that are already there keep theirs until they are rebuilt.',
    '每个段落的最大长度。已有文档要重建后才会改变。',
  ],
  overlap: ['Overlap', '段落重叠'],
  overlapHelp: ['How much a passage may repeat of the one before.', '每个段落最多重复上一段的多少内容。'],
  characters: ['characters', '字'],
})

const status = useLoad(() => api.get('/harness/search/status'), { every: 2000 })
</script>

<template>
  <SectionForm
    v-slot="{ form }"
    :purpose="t.purpose"
    :read="() => api.get('/harness/search')"
    :save="(body) => api.put('/harness/search', { body })"
    @saved="status.reload"
  >
    <SwitchRow
      :model-value="form.embedder !== null"
      :title="t.byMeaning"
      :explanation="t.byMeaningHelp"
      @update:model-value="form.embedder = $event ? { connection: null, model: null } : null"
    />
    <template v-if="form.embedder">
      <SettingRow :title="t.model" :explanation="t.modelHelp">
        <EmbedderFields v-model="form.embedder" />
      </SettingRow>
      <EmbeddingStatus v-if="status.data" :status="status.data" />
      <NumberRow
        v-model="form.threshold"
        field="threshold"
        :title="t.threshold"
        :explanation="t.thresholdHelp"
        :step="0.05"
      />
    </template>
    <NumberRow v-model="form.results" field="results" :title="t.results" :explanation="t.resultsHelp" />
    <NumberRow
      v-model="form.chunk_size"
      field="chunk_size"
      :title="t.size"
      :explanation="t.sizeHelp"
      :step="50"
      :unit="t.characters"
    />
    <NumberRow
      v-model="form.chunk_overlap"
      field="chunk_overlap"
      :title="t.overlap"
      :explanation="t.overlapHelp"
      :step="25"
      :unit="t.characters"
    />
  </SectionForm>
</template>

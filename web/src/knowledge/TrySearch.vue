<!-- A search box and what it finds, in one collection or else in all. -->
<script setup lang="ts">
import { SearchX } from '@lucide/vue'
import { refDebounced } from '@vueuse/core'
import { computed } from 'vue'
import { api } from '@/api'
import EmptyState from '@/common/EmptyState.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import SearchBox from '@/common/SearchBox.vue'
import { useSearch } from '@/configuration/search'
import { shared } from '@/configuration/words'
import { texts } from '@/language'
import KeywordOnly from './KeywordOnly.vue'
import { isEmbedding, knowledgeWords, linkToPassage, type Collection, type FoundPassage } from './knowledge'
import PassageText from './PassageText.vue'

/** It searches again whenever `collections` have changed. */
const props = defineProps<{ id?: string; collections: Collection[] }>()

const t = texts({
  search: ['Try a search: words, or a question', '试着检索：输入关键词或问题'],
  found: ['Passages found', '检索结果'],
  score: (score: number) => [`Score ${score.toFixed(2)}`, `相关度 ${score.toFixed(2)}`],
})

const text = useSearch()
const settled = refDebounced(text, 300)
const query = computed(() => text.value && settled.value.trim())
const contents = () => props.collections.map((one) => [one.documents, one.pending, isEmbedding(one)]).join()
const found = useLoad(
  async () => {
    const [id, body] = [props.id, { query: query.value }]
    if (!body.query) return undefined
    return id
      ? api.post('/knowledge/{id}/search', { params: { path: { id } }, body })
      : api.post('/knowledge/search', { body })
  },
  { on: computed(() => query.value + contents()) },
)
const outage = computed(
  () => found.data?.keyword_only ?? props.collections.find((one) => one.keyword_only)?.keyword_only,
)

function linkTo(passage: FoundPassage) {
  const link = linkToPassage(passage)
  return { ...link, query: { ...link.query, q: props.id && text.value } }
}
</script>

<template>
  <KeywordOnly v-if="outage" :why="outage" />
  <SearchBox v-model="text" :label="t.search" />
  <section v-if="query" class="card stack" :aria-label="t.found">
    <LoadState :load="found">
      <template #empty><EmptyState :icon="SearchX" :title="shared.noMatch" /></template>
      <PassageText v-for="(passage, rank) in found.data?.items" :key="rank" :text="passage.text">
        <RouterLink :to="linkTo(passage)" class="clip">
          {{ id ? '' : `${passage.collection} /` }} {{ passage.document }} ·
          {{ knowledgeWords.passage(passage.position) }}
        </RouterLink>
        <span class="score">{{ t.score(passage.score) }}</span>
      </PassageText>
    </LoadState>
  </section>
</template>

<style scoped>
.score {
  flex: none;
  margin-left: auto;
}
</style>

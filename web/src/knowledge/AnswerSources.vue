<!-- The passages that an answer cites, each as it was when the model was given it. -->
<script setup lang="ts">
import { FileText } from '@lucide/vue'
import { computed } from 'vue'
import FoldedRow from '@/chat/FoldedRow.vue'
import { texts } from '@/language'
import { knowledgeWords, linkToPassage, type FoundPassage } from './knowledge'
import PassageText from './PassageText.vue'

type Output = { sources?: (FoundPassage & { number: number })[] } | null | undefined

/** The turn's. */
const props = defineProps<{ output: unknown }>()

const t = texts({ sources: ['Sources', '引用来源'], open: ['Open in its document', '在文档中查看'] })
const sources = computed(() => (props.output as Output)?.sources ?? [])
</script>

<template>
  <section v-if="sources.length" :aria-label="t.sources">
    <p class="small muted">{{ t.sources }}</p>
    <FoldedRow v-for="source in sources" :key="source.number">
      <template #head>
        <span class="link">[{{ source.number }}]</span>
        <FileText :size="14" class="faint" />
        <span class="clip">{{ source.document }}</span>
        <span class="small muted">{{ knowledgeWords.passage(source.position) }}</span>
      </template>
      <PassageText class="source" :text="source.text">
        <span class="grow clip">{{ source.collection }}</span>
        <RouterLink :to="linkToPassage(source)">{{ t.open }}</RouterLink>
      </PassageText>
    </FoldedRow>
  </section>
</template>

<style scoped>
.source {
  margin: 4px 0 8px;
}
</style>

<!-- A document as it was cut. The passage at `position` is marked and in view, if there is one. -->
<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref, useTemplateRef, watch } from 'vue'
import { api } from '@/api'
import CardDialog from '@/common/CardDialog.vue'
import { useLoad, usePages } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import { plural, texts } from '@/language'
import { words } from '@/language/words'
import { knowledgeWords } from './knowledge'
import PassageText from './PassageText.vue'

const props = defineProps<{ id: string; document: string; position: number }>()
const emit = defineEmits<{ close: [] }>()

const EARLIER = 10
const t = texts({
  title: ['Passages', '段落'],
  start: ['Go to the start', '回到开头'],
  length: (count: number) => [plural(count, 'character'), `${count} 字`],
})

const path = { id: props.id, document: props.document }
const about = useLoad(() => api.get('/knowledge/{id}/documents/{document}', { params: { path } }))
const first = ref(props.position > EARLIER ? props.position - EARLIER : 0)
const passages = usePages(
  ({ limit, cursor = String(first.value - 1) }) =>
    api.get('/knowledge/{id}/documents/{document}/passages', { params: { path, query: { limit, cursor } } }),
  { on: first },
)

const list = useTemplateRef('list')
const reveal = () => list.value?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'center' })
watch(() => passages.data, reveal, { once: true, flush: 'post' })
</script>

<template>
  <CardDialog :title="about.data?.name ?? t.title" :width="780" @close="emit('close')">
    <div ref="list" class="stack list">
      <NButton v-if="first" size="small" quaternary @click="first = 0">{{ t.start }}</NButton>
      <LoadState v-slot="{ data }" :load="passages">
        <PassageText
          v-for="one in data.items"
          :key="one.position"
          :text="one.text"
          :aria-current="one.position === position"
        >
          <span class="grow">{{ knowledgeWords.passage(one.position) }}</span>
          {{ t.length([...one.text].length) }}
        </PassageText>
      </LoadState>
    </div>
    <template #footer>
      <div class="row">
        <span class="grow small muted">{{ about.data && knowledgeWords.passages(about.data.passages) }}</span>
        <NButton @click="emit('close')">{{ words.close }}</NButton>
      </div>
    </template>
  </CardDialog>
</template>

<style scoped>
.list {
  max-height: 68vh;
  overflow: auto;
}
.list > * {
  flex: none;
}
</style>

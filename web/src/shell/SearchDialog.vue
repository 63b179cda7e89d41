<script setup lang="ts">
import { Search, SearchX } from '@lucide/vue'
import { refDebounced } from '@vueuse/core'
import { NInput, NModal } from 'naive-ui'
import { computed, ref, useTemplateRef, watch } from 'vue'
import { useRouter } from 'vue-router'
import EmptyState from '@/common/EmptyState.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import { knowledgeWords } from '@/knowledge/knowledge'
import { texts } from '@/language'
import { words } from '@/language/words'
import { search, searchContents, type Hit } from './search'

const emit = defineEmits<{ close: [] }>()
const t = texts({
  placeholder: [
    'Search tasks, agents, knowledge, connections, files and pages',
    '搜索任务、智能体、知识、连接、文件和页面',
  ],
  nothing: ['Nothing matches', '没有匹配的内容'],
})

const router = useRouter()
const list = useTemplateRef('list')
const [text, chosen] = [ref(''), ref(0)]
const settled = refDebounced(text, 120)
const byName = useLoad(() => search(text.value.trim()), { on: settled })
const byContents = useLoad(() => searchContents(text.value.trim()), { on: settled })
const hits = computed(() => {
  const named = byName.data?.hits
  const isAnswered = byContents.data?.q === byName.data?.q
  const more = isAnswered ? byContents.data?.hits.filter(({ to }) => !named?.some((hit) => hit.to === to)) : []
  const error = byName.error ?? byContents.error
  // "Nothing matches" waits for both answers.
  const data = named && (named.length || isAnswered || error) ? [...named, ...(more ?? [])] : undefined
  return {
    ...byName,
    data,
    error,
    reload: async () => void (await Promise.all([byName.reload(), byContents.reload()])),
  }
})
watch(text, () => (chosen.value = 0))

function move(by: number) {
  const count = hits.value.data?.length || 1
  chosen.value = (chosen.value + by + count) % count
  list.value?.children[chosen.value]?.scrollIntoView({ block: 'nearest' })
}

function open(hit?: Hit) {
  if (!hit) return
  emit('close')
  void router.push(hit.to)
}

/** Enter may come before the answer to what was just typed. */
async function openChosen() {
  const q = text.value.trim()
  const named = byName.data?.q === q ? hits.value.data : (await search(q)).hits
  open(named?.[chosen.value] ?? (await searchContents(q)).hits[0])
}
</script>

<template>
  <NModal show @update:show="emit('close')">
    <div class="card search" role="dialog" :aria-label="words.searchAll">
      <NInput
        v-model:value="text"
        size="large"
        :placeholder="t.placeholder"
        :input-props="{ role: 'combobox', 'aria-controls': 'hits', 'aria-activedescendant': `hit-${chosen}` }"
        @keydown.down.prevent="move(1)"
        @keydown.up.prevent="move(-1)"
        @keydown.enter="openChosen"
        @keydown.esc="emit('close')"
      >
        <template #prefix><Search :size="16" class="muted" /></template>
      </NInput>
      <LoadState :load="hits">
        <template #empty><EmptyState :icon="SearchX" :title="t.nothing" /></template>
        <template #default="{ data }">
          <ul id="hits" ref="list" class="plain" role="listbox">
            <li
              v-for="(hit, index) in data"
              :id="`hit-${index}`"
              :key="index"
              class="row"
              role="option"
              :aria-selected="index === chosen"
              @mousemove="chosen = index"
              @click="open(hit)"
            >
              <component :is="hit.icon" :size="16" class="muted" />
              <span class="grow found">
                <span class="clip">{{ hit.title }}</span>
                <span v-if="hit.excerpt" class="clip small muted">{{ hit.excerpt }}</span>
              </span>
              <span class="small muted">{{ hit.detail }}</span>
            </li>
          </ul>
        </template>
      </LoadState>
      <p v-if="byContents.data?.keywordOnly" class="small muted aside">{{ knowledgeWords.keywordOnly }}</p>
    </div>
  </NModal>
</template>

<style scoped>
.search {
  width: min(600px, 94vw);
  margin: 12vh auto auto;
  padding: 12px;
}
ul {
  max-height: 56vh;
  margin-top: 8px;
  overflow: auto;
}
li {
  gap: 10px;
  padding: 7px 10px;
  border-radius: 6px;
  cursor: pointer;
}
.aside {
  padding: 8px 10px 0;
}
.found {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
}
li[aria-selected='true'] {
  background: var(--accent-soft);
}
</style>

<script setup lang="ts">
import { Library } from '@lucide/vue'
import { ref } from 'vue'
import { canEdit } from '@/api/space'
import EmptyState from '@/common/EmptyState.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import AddButton from '@/configuration/AddButton.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import CollectionDialog from './CollectionDialog.vue'
import CollectionFigures from './CollectionFigures.vue'
import { loadCollections } from './knowledge'
import TrySearch from './TrySearch.vue'

const t = texts({
  about: [
    'Put manuals, rules and records in a collection. Agents search it before they answer, and cite what they used.',
    '把手册、制度和台账放进知识库，智能体回答前会先检索，并注明引用来源。',
  ],
  add: ['New collection', '新建知识库'],
  none: ['There are no collections yet', '还没有知识库'],
  noneHint: [
    'Make one, and drop your files on it. It needs no model.',
    '新建一个，再把文件拖进去即可，不需要配置模型。',
  ],
})

const collections = useLoad(loadCollections, { every: 5000 })
const isAdding = ref(false)
</script>

<template>
  <div class="page">
    <div class="row wrap">
      <p class="muted about">
        {{ t.about }} <RouterLink to="/harness/search">{{ words.settings }}</RouterLink>
      </p>
      <AddButton v-if="canEdit" type="primary" @click="isAdding = true">{{ t.add }}</AddButton>
    </div>
    <LoadState :load="collections">
      <template #empty><EmptyState class="card" :icon="Library" :title="t.none" :hint="t.noneHint" /></template>
      <template #default="{ data }">
        <TrySearch :collections="data" />
        <div class="collections">
          <RouterLink v-for="one in data" :key="one.id" :to="`/knowledge/${one.id}`" class="card stack">
            <h2 class="clip">{{ one.name }}</h2>
            <span v-if="one.description" class="muted clip">{{ one.description }}</span>
            <CollectionFigures :of="one" />
          </RouterLink>
        </div>
      </template>
    </LoadState>
    <CollectionDialog v-if="isAdding" @saved="$router.push(`/knowledge/${$event.id}`)" @close="isAdding = false" />
  </div>
</template>

<style scoped>
.about {
  flex: 1 1 240px;
}
.collections {
  display: grid;
  gap: 14px;
  grid-template-columns: repeat(auto-fill, minmax(min(280px, 100%), 1fr));
}
.collections a {
  justify-content: space-between;
  gap: 8px;
  color: inherit;
}
.collections a:hover {
  border-color: var(--accent);
}
</style>

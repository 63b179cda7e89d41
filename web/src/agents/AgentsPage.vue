<script setup lang="ts">
import { SearchX } from '@lucide/vue'
import { computed } from 'vue'
import { api } from '@/api'
import EmptyState from '@/common/EmptyState.vue'
import { useFeedback } from '@/common/feedback'
import LoadState from '@/common/LoadState.vue'
import SearchBox from '@/common/SearchBox.vue'
import AddButton from '@/configuration/AddButton.vue'
import { matches, useSearch } from '@/configuration/search'
import { shared } from '@/configuration/words'
import { texts } from '@/language'
import { words } from '@/language/words'
import AgentCard from './AgentCard.vue'
import { useAgents, type Agent } from './agents'

const t = texts({
  search: ['Search agents', '搜索智能体'],
  add: ['New agent', '新建智能体'],
  about: [
    'An agent works on what you ask, with the skills that you permit it.',
    '智能体会使用你授权的技能，完成你交代的事。',
  ],
  loss: [
    'It cannot be deleted while a task uses it. What it remembers is deleted too. Its conversations stay, and can be given another agent.',
    '有任务在使用它时不能删除。它的记忆会一并删除；对话会保留，可以换一个智能体继续。',
  ],
})

const { attempt, confirm } = useFeedback()
const [{ load }, search] = [useAgents(), useSearch()]
const shown = computed(() => load.data?.filter(({ name, description }) => matches(search.value, name, description)))

async function remove({ id, name = '' }: Agent) {
  if (!(await confirm(shared.deleteTitle(name), t.loss, words.delete))) return
  await attempt(() => api.delete('/agents/{id}', { params: { path: { id } } }), shared.deleted)
  await load.reload()
}
</script>

<template>
  <div class="page">
    <div class="row">
      <SearchBox v-model="search" style="flex: 0 1 230px" :label="t.search" />
      <span class="grow" />
      <AddButton type="primary" @click="$router.push('/agents/new')">{{ t.add }}</AddButton>
    </div>
    <p class="small muted">{{ t.about }}</p>
    <LoadState :load="load">
      <div v-if="shown?.length" class="cards">
        <AgentCard v-for="agent in shown" :key="agent.id" :agent="agent" @delete="remove(agent)" />
      </div>
      <EmptyState v-else class="card" :icon="SearchX" :title="shared.noMatch" />
    </LoadState>
  </div>
</template>

<style scoped>
.cards {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(320px, 100%), 1fr));
  gap: 14px;
}
</style>

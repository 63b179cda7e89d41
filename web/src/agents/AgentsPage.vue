<script setup lang="ts">
import { SearchX } from '@lucide/vue'
import { useIntervalFn } from '@vueuse/core'
import { computed, shallowRef } from 'vue'
import EmptyState from '@/common/EmptyState.vue'
import LoadState from '@/common/LoadState.vue'
import SearchBox from '@/common/SearchBox.vue'
import AddButton from '@/configuration/AddButton.vue'
import { matches, useSearch } from '@/configuration/search'
import { shared } from '@/configuration/words'
import { texts } from '@/language'
import { ALL_AGENTS_PAGE, ruleWords } from '@/rules/rules'
import AgentCard from './AgentCard.vue'
import { useAgents, type Agent } from './agents'
import DeleteDialog from './DeleteDialog.vue'

const t = texts({
  search: ['Search agents', '搜索智能体'],
  add: ['New agent', '新建智能体'],
  about: [
    'An agent works on what you ask, with the skills that you permit it.',
    '智能体会使用你授权的技能，完成你交代的事。',
  ],
})

const [{ load }, search] = [useAgents(), useSearch()]
const shown = computed(() =>
  load.data?.filter(({ name, code_name, description }) => matches(search.value, name, code_name, description)),
)
// The cards say which agents are at work.
useIntervalFn(() => document.hidden || load.isLoading || load.reload(), 10_000)
const deleting = shallowRef<Agent>()
</script>

<template>
  <div class="page">
    <div class="row">
      <SearchBox v-model="search" style="flex: 0 1 230px" :label="t.search" />
      <span class="grow" />
      <AddButton type="primary" @click="$router.push('/agents/new')">{{ t.add }}</AddButton>
    </div>
    <p class="row wrap small muted">
      <span>{{ t.about }}</span>
      <RouterLink :to="ALL_AGENTS_PAGE">{{ ruleWords.forAll }}</RouterLink>
    </p>
    <LoadState :load="load">
      <div v-if="shown?.length" class="cards">
        <AgentCard v-for="agent in shown" :key="agent.id" :agent="agent" @delete="deleting = agent" />
      </div>
      <EmptyState v-else class="card" :icon="SearchX" :title="shared.noMatch" />
    </LoadState>
    <DeleteDialog v-if="deleting" :agent="deleting" @deleted="load.reload" @close="deleting = undefined" />
  </div>
</template>

<style scoped>
.cards {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(320px, 100%), 1fr));
  gap: 14px;
}
</style>

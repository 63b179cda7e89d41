<script setup lang="ts">
import { SearchX } from '@lucide/vue'
import { useIntervalFn } from '@vueuse/core'
import { NCheckbox } from 'naive-ui'
import { computed, ref, shallowRef } from 'vue'
import { api, everything } from '@/api'
import { canEdit } from '@/api/space'
import EmptyState from '@/common/EmptyState.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import SearchBox from '@/common/SearchBox.vue'
import AddButton from '@/configuration/AddButton.vue'
import { matches, useSearch } from '@/configuration/search'
import { shared } from '@/configuration/words'
import { texts } from '@/language'
import { ALL_AGENTS_PAGE, ruleWords } from '@/rules/rules'
import { markWords } from '@/teams/marks'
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

const [{ load: active }, search, showsArchive] = [useAgents(), useSearch(), ref(false)]
const archive = useLoad(() =>
  everything((query) => api.get('/agents', { params: { query: { ...query, archived: true } } })),
)
const load = computed(() => (showsArchive.value ? archive : active))
const reload = () => Promise.all([active.reload(), archive.reload()])
const shown = computed(() =>
  load.value.data?.filter(({ name, code_name, description }) => matches(search.value, name, code_name, description)),
)
// The cards say which agents are at work.
useIntervalFn(() => document.hidden || active.isLoading || active.reload(), 10_000)
const deleting = shallowRef<Agent>()
</script>

<template>
  <div class="page">
    <div class="row">
      <SearchBox v-model="search" style="flex: 0 1 230px" :label="t.search" />
      <NCheckbox v-if="archive.data?.length || showsArchive" v-model:checked="showsArchive">{{
        markWords.archived
      }}</NCheckbox>
      <span class="grow" />
      <AddButton v-if="canEdit" type="primary" @click="$router.push('/agents/new')">{{ t.add }}</AddButton>
    </div>
    <p class="row wrap small muted">
      <span>{{ t.about }}</span>
      <RouterLink :to="ALL_AGENTS_PAGE">{{ ruleWords.forAll }}</RouterLink>
    </p>
    <LoadState :load="load">
      <div v-if="shown?.length" class="cards">
        <AgentCard v-for="agent in shown" :key="agent.id" :agent="agent" @delete="deleting = agent" @changed="reload" />
      </div>
      <EmptyState v-else class="card" :icon="SearchX" :title="shared.noMatch" />
    </LoadState>
    <DeleteDialog v-if="deleting" :agent="deleting" @deleted="reload" @close="deleting = undefined" />
  </div>
</template>

<style scoped>
.cards {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(320px, 100%), 1fr));
  gap: 14px;
}
</style>

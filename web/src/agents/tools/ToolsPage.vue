<script setup lang="ts">
import { SearchX } from '@lucide/vue'
import { computed, ref, useId } from 'vue'
import EmptyState from '@/common/EmptyState.vue'
import LoadState from '@/common/LoadState.vue'
import SearchBox from '@/common/SearchBox.vue'
import { useSkills } from '@/common/skills'
import { useSearch } from '@/configuration/search'
import { shared } from '@/configuration/words'
import { plural, texts } from '@/language'
import { useAgents } from '../agents'
import AgentSelect from '../AgentSelect.vue'
import { mayUse } from '../permits'
import { shelve } from '../shelves'
import SkillShelf from '../SkillShelf.vue'
import ToolRow from './ToolRow.vue'

const t = texts({
  search: ['Search tools', '搜索工具'],
  whose: ['Usable by', '可用于'],
  anyone: ['Any agent, or none', '不限智能体'],
  count: (count: number) => [plural(count, 'tool'), `${count} 个工具`],
  about: [
    'Each skill is a step for a task, and a tool for the agents that may use it.',
    '每个技能既可以作为任务的步骤，也可以作为工具授权给智能体。',
  ],
})

const [{ load }, agents, search, id] = [useSkills(), useAgents(), useSearch(), useId()]
// An MCP server's tools come and go.
void (load.isLoading || load.reload())

const whose = ref<string | null>(null)
const shelves = computed(() => {
  const agent = agents.find(whose.value)
  return shelve(load.data?.filter((skill) => !agent || mayUse(agent, skill)) ?? [], search.value)
})
const count = computed(() => shelves.value.reduce((sum, { skills }) => sum + skills.length, 0))
</script>

<template>
  <div class="page">
    <div class="row wrap">
      <SearchBox v-model="search" style="flex: 0 1 230px" :label="t.search" />
      <div class="row">
        <label :for="id" class="muted">{{ t.whose }}</label>
        <AgentSelect :id="id" v-model="whose" style="width: 200px" :placeholder="t.anyone" />
      </div>
      <span class="grow" />
      <span v-if="load.data" class="small muted">{{ t.count(count) }}</span>
    </div>
    <p class="small muted">{{ t.about }}</p>
    <LoadState :load="load">
      <LoadState v-slot="{ data }" :load="agents.load">
        <SkillShelf
          v-for="shelf in shelves"
          :key="shelf.key"
          v-slot="{ skill }"
          class="card shelf"
          :shelf="shelf"
          :count="shelf.skills.length"
          :starts-open="!shelf.pattern || !!search || !!whose"
        >
          <ToolRow :skill="skill" :agents="data.filter((agent) => mayUse(agent, skill))" />
        </SkillShelf>
        <EmptyState v-if="!count" class="card" :icon="SearchX" :title="shared.noMatch" />
      </LoadState>
    </LoadState>
  </div>
</template>

<style scoped>
.shelf {
  padding-block: 4px;
}
</style>

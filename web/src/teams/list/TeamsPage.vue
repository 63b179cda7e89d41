<script setup lang="ts">
import { SearchX, UsersRound } from '@lucide/vue'
import { computed, ref } from 'vue'
import { useRoute } from 'vue-router'
import { api, everything } from '@/api'
import { isAdmin, user } from '@/api/login'
import EmptyState from '@/common/EmptyState.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PageTabs from '@/common/PageTabs.vue'
import SearchBox from '@/common/SearchBox.vue'
import AddButton from '@/configuration/AddButton.vue'
import { matches, useSearch } from '@/configuration/search'
import { shared } from '@/configuration/words'
import { texts } from '@/language'
import NewTeamDialog from '../NewTeamDialog.vue'
import { asTree } from '../spaces'
import { teamWords } from '../teams'
import MyInvitations from './MyInvitations.vue'
import ServerTeams from './ServerTeams.vue'
import TeamCard from './TeamCard.vue'

const t = texts({
  add: ['New team', '新建团队'],
  search: ['Search teams', '搜索团队'],
  which: ['Which teams', '团队范围'],
  none: ['You are in no team yet', '你还没有加入团队'],
  noneHint: [
    'A team shares tasks, agents, skills, knowledge and connections. Create one, or ask a team’s admin to invite you.',
    '团队成员共用任务、智能体、技能、知识库和连接。你可以新建团队，或请团队管理员邀请你。',
  ],
})
const tabs = texts({ mine: ['My teams', '我的团队'], all: ['All on this server', '全部团队'] })

const [route, search, isAdding] = [useRoute(), useSearch(), ref(false)]
const isAll = computed(() => isAdmin.value && route.query.tab === 'all')
const teams = useLoad(
  async () => everything((paging) => api.get('/teams', { params: { query: { ...paging, all: isAll.value } } })),
  { on: isAll, every: 10_000 },
)
const shown = computed(() => asTree(teams.data ?? []).filter(({ item }) => matches(search.value, item.name, item.id)))
const nameOf = (id: string | null) => teams.data?.find((team) => team.id === id)?.name
</script>

<template>
  <div class="page">
    <MyInvitations />
    <PageTabs v-if="isAdmin" :label="t.which" :tabs="tabs" :current="isAll ? 'all' : 'mine'" />
    <div class="row wrap">
      <SearchBox v-model="search" style="flex: 0 1 230px" :label="t.search" />
      <span class="grow" />
      <RouterLink v-if="user?.clearance" to="/releases" class="releases">{{ teamWords.releases }}</RouterLink>
      <AddButton type="primary" @click="isAdding = true">{{ t.add }}</AddButton>
    </div>
    <LoadState :load="teams">
      <template #empty><EmptyState class="card" :icon="UsersRound" :title="t.none" :hint="t.noneHint" /></template>
      <EmptyState v-if="!shown.length" class="card" :icon="SearchX" :title="shared.noMatch" />
      <ServerTeams v-else-if="isAll" :teams="shown" />
      <div v-else class="cards">
        <TeamCard v-for="{ item } in shown" :key="item.id" :team="item" :parent="nameOf(item.parent)" />
      </div>
    </LoadState>
    <NewTeamDialog v-if="isAdding" :title="t.add" @close="isAdding = false" />
  </div>
</template>

<style scoped>
.releases {
  margin-right: 8px;
}
.cards {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(320px, 100%), 1fr));
  gap: 14px;
}
</style>

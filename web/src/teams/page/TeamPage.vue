<script setup lang="ts">
import { Lock } from '@lucide/vue'
import { computed, ref, useTemplateRef, watch } from 'vue'
import { useRoute } from 'vue-router'
import { api } from '@/api'
import { ApiError } from '@/api/error'
import AuditList from '@/audit/AuditList.vue'
import EmptyState from '@/common/EmptyState.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PageTabs from '@/common/PageTabs.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import InviteDialog from '../members/InviteDialog.vue'
import MemberList from '../members/MemberList.vue'
import ReleaseList from '../releases/ReleaseList.vue'
import { teamWords } from '../teams'
import DiscussionBoard from './DiscussionBoard.vue'
import IdleList from './IdleList.vue'
import { useLeaving } from './leaving'
import LiveRuns from './LiveRuns.vue'
import { useNews } from './news'
import OperationLog from './OperationLog.vue'
import SharedTemplates from './SharedTemplates.vue'
import SubTeams from './SubTeams.vue'
import TeamHeader from './TeamHeader.vue'
import TeamSettings from './TeamSettings.vue'
import TeamUsage from './TeamUsage.vue'

const props = defineProps<{ id: string }>()

const t = texts({
  parts: ['The team’s pages', '团队页面'],
  overview: ['Overview', '概览'],
  usage: ['Usage', '使用统计'],
  idle: ['Idle', '闲置资源'],
  lost: (name: string) => [`You no longer have access to “${name}”.`, `你已无权访问“${name}”。`],
  missing: ['There is no such team, or you are not in it', '团队不存在，或你不是它的成员'],
  back: ['Go to my teams', '回到我的团队'],
})

const [route, news, params] = [useRoute(), useNews(props.id), { path: { id: props.id } }]
const team = useLoad(() => api.get('/teams/{id}', { params }), {
  on: () => [news.members, news.templates],
  every: 30_000,
})
const members = useLoad(async () => (await api.get('/teams/{id}/members', { params })).items, {
  on: () => news.members,
  every: 30_000,
})
const isInviting = ref(false)

const isShut = computed(() => team.error instanceof ApiError && team.error.status === 404)
const leave = useLeaving(props.id)
watch(isShut, () => isShut.value && team.data && leave(t.lost(team.data.name)))

const tabs = computed(() => ({
  overview: t.overview,
  usage: t.usage,
  subTeams: teamWords.subTeams,
  idle: t.idle,
  log: teamWords.log,
  ...(team.data?.level && { releases: teamWords.releases }),
  settings: words.settings,
}))
const tab = computed(() => Object.keys(tabs.value).find((name) => name === route.query.tab) ?? 'overview')
watch(tab, team.reload)

const log = useTemplateRef('log')
watch(
  () => news.log,
  () => log.value?.reload(),
)
</script>

<template>
  <EmptyState v-if="isShut" :icon="Lock" :title="t.missing"
    ><RouterLink to="/teams">{{ t.back }}</RouterLink></EmptyState
  >
  <div v-else class="page">
    <LoadState v-slot="{ data }" :load="team">
      <TeamHeader :team="data" @invite="isInviting = true" />
      <PageTabs :label="t.parts" :tabs="tabs" :current="tab" />
      <!-- It stays mounted, so that a message that is being typed outlasts a look at another tab. -->
      <div v-show="tab === 'overview'" class="columns">
        <div class="stack">
          <MemberList :team="data" :members="members" :news="news.members" @changed="news.members++" />
          <SharedTemplates :team="id" :news="news.templates" @changed="news.templates++" />
          <LiveRuns :team="id" :news="news.run" />
        </div>
        <div class="stack">
          <DiscussionBoard :team="data" :news="news.message" />
          <OperationLog :team="id" :news="news.log" />
        </div>
      </div>
      <TeamUsage v-if="tab === 'usage'" :usage="data.usage" />
      <SubTeams v-else-if="tab === 'subTeams'" :team="data" />
      <IdleList v-else-if="tab === 'idle'" :team="data" />
      <AuditList v-else-if="tab === 'log'" ref="log" :space="id" />
      <ReleaseList v-else-if="tab === 'releases'" :team="id" />
      <TeamSettings
        v-else-if="tab === 'settings'"
        :team="data"
        :members="members.data ?? []"
        @changed="news.members++"
        @left="leave"
      />
      <InviteDialog
        v-if="isInviting"
        :team="data"
        :members="members.data ?? []"
        @invited="news.members++"
        @close="isInviting = false"
      />
    </LoadState>
  </div>
</template>

<style scoped>
.page {
  container-type: inline-size;
}
.columns {
  display: grid;
  grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
  gap: 14px;
  align-items: start;
}
@container (max-width: 860px) {
  .columns {
    grid-template-columns: minmax(0, 1fr);
  }
}
</style>

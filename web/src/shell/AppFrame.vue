<script setup lang="ts">
import { Lock } from '@lucide/vue'
import { computed, defineAsyncComponent, useTemplateRef, watch, watchEffect } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import NotificationCentre from '@/alerts/NotificationCentre.vue'
import { isAuditor } from '@/api/login'
import { releasesAsked } from '@/api/release'
import { canEdit, space, teamId } from '@/api/space'
import ChatButton from '@/chat/ChatButton.vue'
import EmptyState from '@/common/EmptyState.vue'
import LoadState from '@/common/LoadState.vue'
import ToneTag from '@/common/ToneTag.vue'
import { say, texts } from '@/language'
import { words } from '@/language/words'
import LevelTag from '@/teams/LevelTag.vue'
import GlobalSearch from './GlobalSearch.vue'
import LookSwitches from './LookSwitches.vue'
import { listedPages, mayOpen } from './pages'
import SideNavigation from './SideNavigation.vue'
import { useSpaces } from './spaces'
import UserMenu from './UserMenu.vue'

const ReleasePrompt = defineAsyncComponent(() => import('@/teams/releases/ReleasePrompt.vue'))

const t = texts({
  skip: ['Skip to the page', '跳到正文'],
  adminOnly: ['This page is for administrators', '此页面仅限管理员'],
  lowRole: ['Your role in this team does not allow this page', '你在本团队的角色不能使用此页面'],
  askAdmin: ['An admin of the team can change your role.', '团队管理员可以调整你的角色。'],
  viewOnly: ['View only', '只读'],
})

const [route, router] = [useRoute(), useRouter()]
const spaces = useSpaces()
const main = useTemplateRef('main')
const title = computed(() => (route.matched.length ? say(route.meta.title) : ''))
watchEffect(() => (document.title = `${title.value} · ${words.product}`))
watch(
  () => route.path,
  () => main.value?.scrollTo(0, 0),
)
watchEffect(() => {
  const home = isAuditor.value && route.matched.length && !mayOpen(route.meta) && listedPages()[0]
  if (home) void router.replace(home.path)
})
</script>

<template>
  <!-- What a page offers depends on the role, so a team's pages wait for it. -->
  <LoadState v-if="teamId && !space" :load="spaces" />
  <div v-else class="frame">
    <button class="skip card" @click="main?.focus()">{{ t.skip }}</button>
    <SideNavigation />
    <header class="row">
      <div class="row grow">
        <h1 class="clip">{{ title }}</h1>
        <LevelTag :level="space?.level" />
        <ToneTag v-if="!canEdit" tone="idle">{{ t.viewOnly }}</ToneTag>
      </div>
      <template v-if="!isAuditor">
        <GlobalSearch />
        <ChatButton v-if="canEdit && route.path !== '/chat'" />
        <NotificationCentre />
      </template>
      <LookSwitches />
      <UserMenu />
    </header>
    <main ref="main" tabindex="-1">
      <RouterView v-if="mayOpen(route.meta)" :key="route.path" />
      <EmptyState v-else-if="route.meta.adminOnly" :icon="Lock" :title="t.adminOnly" />
      <EmptyState v-else-if="!isAuditor" :icon="Lock" :title="t.lowRole" :hint="t.askAdmin" />
    </main>
    <ReleasePrompt v-if="releasesAsked" />
  </div>
</template>

<style scoped>
.frame {
  display: grid;
  grid-template: 52px minmax(0, 1fr) / auto minmax(0, 1fr);
  height: 100%;
}
header {
  gap: 6px;
  padding: 0 14px 0 20px;
  border-bottom: 1px solid var(--line);
  background: var(--surface);
}
h1 {
  font-size: 16px;
}
main {
  position: relative;
  overflow: auto;
  outline: none;
}
.skip {
  position: fixed;
  z-index: 10;
  top: -100px;
  left: 8px;
  padding: 8px 12px;
}
.skip:focus {
  top: 8px;
}
@media (max-width: 760px) {
  header {
    gap: 2px;
    padding: 0 8px 0 12px;
  }
}
</style>

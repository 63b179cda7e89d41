<script setup lang="ts">
import { Lock } from '@lucide/vue'
import { computed, useTemplateRef, watch, watchEffect } from 'vue'
import { useRoute } from 'vue-router'
import NotificationCentre from '@/alerts/NotificationCentre.vue'
import { isAdmin } from '@/api/login'
import ChatButton from '@/chat/ChatButton.vue'
import EmptyState from '@/common/EmptyState.vue'
import { say, texts } from '@/language'
import { words } from '@/language/words'
import GlobalSearch from './GlobalSearch.vue'
import LookSwitches from './LookSwitches.vue'
import SideNavigation from './SideNavigation.vue'
import UserMenu from './UserMenu.vue'

const t = texts({
  skip: ['Skip to the page', '跳到正文'],
  adminOnly: ['This page is for administrators', '此页面仅限管理员'],
})

const route = useRoute()
const main = useTemplateRef('main')
const title = computed(() => (route.matched.length ? say(route.meta.title) : ''))
watchEffect(() => (document.title = `${title.value} · ${words.product}`))
watch(
  () => route.path,
  () => main.value?.scrollTo(0, 0),
)
</script>

<template>
  <div class="frame">
    <button class="skip card" @click="main?.focus()">{{ t.skip }}</button>
    <SideNavigation />
    <header class="row">
      <h1 class="grow clip">{{ title }}</h1>
      <GlobalSearch />
      <ChatButton v-if="route.path !== '/chat'" />
      <NotificationCentre />
      <LookSwitches />
      <UserMenu />
    </header>
    <main ref="main" tabindex="-1">
      <EmptyState v-if="route.meta.adminOnly && !isAdmin" :icon="Lock" :title="t.adminOnly" />
      <RouterView v-else :key="route.path" />
    </main>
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

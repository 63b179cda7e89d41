<script setup lang="ts">
import {
  Blocks,
  Bot,
  ChevronRight,
  LayoutDashboard,
  ListChecks,
  PanelLeftClose,
  PanelLeftOpen,
  ScrollText,
  Settings,
  Store,
  UsersRound,
} from '@lucide/vue'
import { useMediaQuery, useStorage } from '@vueuse/core'
import { NDropdown } from 'naive-ui'
import { computed, ref, type Component } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { isAuditor } from '@/api/login'
import { say, texts, type Pair } from '@/language'
import { words } from '@/language/words'
import type { Section } from '@/router'
import { listedPages } from './pages'
import SpaceSwitcher from './SpaceSwitcher.vue'

// Those that are for setting things up list their pages only while one is open, to keep the menu short.
const SECTIONS: Record<Section, { title: Pair; icon: Component; isSetUp?: true }> = {
  workbench: { title: ['Workbench', '工作台'], icon: LayoutDashboard },
  tasks: { title: ['Task centre', '任务中心'], icon: ListChecks },
  agents: { title: ['Agents', '智能体'], icon: Bot },
  plazas: { title: ['Plazas', '应用空间'], icon: Store },
  teams: { title: ['Teams', '团队协作空间'], icon: UsersRound },
  tools: { title: ['Models and tools', '模型与工具'], icon: Blocks, isSetUp: true },
  configuration: { title: ['Configuration', '配置中心'], icon: Settings, isSetUp: true },
  audit: { title: ['Audit', '审计'], icon: ScrollText },
}
const t = texts({ fold: ['Fold the menu', '收起菜单'], unfold: ['Unfold the menu', '展开菜单'] })

const [route, router] = [useRoute(), useRouter()]

// A tablet starts folded whatever was chosen on a wide screen.
const isNarrow = useMediaQuery('(max-width: 1100px)')
const [foldedNarrow, foldedWide] = [ref(true), useStorage('lingshu.folded', false)]
const folded = computed(() => (isNarrow.value ? foldedNarrow : foldedWide))

const sections = computed(() =>
  Object.entries(SECTIONS).flatMap(([name, { title, icon, isSetUp }]) => {
    const pages = listedPages()
      .filter(({ meta }) => meta.section === name)
      .map(({ path, meta }) => ({ key: path, label: say(meta.title) }))
    const isShut = folded.value.value || (isSetUp && route.meta.section !== name)
    return pages[0]
      ? [{ name, title: say(title), icon, isShut, home: pages[0].key, pages: pages.length > 1 ? pages : [] }]
      : []
  }),
)

// One page's address may begin with another's, so the longest that fits is the one that is open.
const here = computed(
  () =>
    listedPages()
      .map(({ path }) => path)
      .filter((path) => route.path.startsWith(path))
      .sort((a, b) => b.length - a.length)[0],
)
</script>

<template>
  <nav :class="{ folded: folded.value }">
    <RouterLink to="/" class="brand row plain" :aria-label="words.product">
      <img src="/icon.svg" alt="" width="28" height="28" />
      <span>{{ words.product }}</span>
    </RouterLink>
    <SpaceSwitcher v-if="!isAuditor" :is-folded="folded.value" />
    <ul class="plain grow">
      <li v-for="{ name, title, icon, isShut, home, pages } in sections" :key="name">
        <NDropdown :disabled="!isShut || !pages.length" :options="pages" placement="right-start" @select="router.push">
          <RouterLink
            :to="home"
            class="item"
            :class="{ here: route.meta.section === name && (folded.value || !pages.length) }"
            :aria-label="title"
            :title="folded.value && !pages.length ? title : undefined"
          >
            <component :is="icon" :size="18" :stroke-width="1.8" />
            <span>{{ title }}</span>
            <ChevronRight v-if="isShut && !folded.value" :size="14" class="more muted" />
          </RouterLink>
        </NDropdown>
        <ul v-if="!isShut" class="plain">
          <li v-for="{ key, label } in pages" :key="key">
            <RouterLink :to="key" class="item inner" :class="{ here: key === here }">{{ label }}</RouterLink>
          </li>
        </ul>
      </li>
    </ul>
    <button
      class="plain item fold"
      :aria-label="folded.value ? t.unfold : t.fold"
      @click="folded.value = !folded.value"
    >
      <component :is="folded.value ? PanelLeftOpen : PanelLeftClose" :size="18" :stroke-width="1.8" />
      <span>{{ t.fold }}</span>
    </button>
  </nav>
</template>

<style scoped>
nav {
  display: flex;
  flex-direction: column;
  grid-row: 1 / 3;
  width: 200px;
  padding: 0 8px 8px;
  overflow: hidden auto;
  border-right: 1px solid var(--line);
  background: var(--surface);
  white-space: nowrap;
}
.folded {
  width: 57px;
}
.folded :is(.brand, .item) span {
  display: none;
}
.brand {
  flex: none;
  gap: 10px;
  height: 52px;
  margin-bottom: 6px;
  padding-left: 6px;
  font-size: 17px;
  font-weight: 600;
}
.grow > li {
  margin-bottom: 6px;
}
.item {
  display: flex;
  flex: none;
  gap: 12px;
  align-items: center;
  height: 36px;
  padding: 0 11px;
  border-radius: 6px;
  color: var(--text);
  font-weight: 500;
}
.inner,
.fold {
  height: 32px;
  color: var(--muted);
  font-size: 13.5px;
  font-weight: 400;
}
.inner {
  padding-left: 41px;
}
.more {
  flex: none;
  margin: 0 -7px 0 auto;
}
.item:hover {
  background: var(--idle-soft);
}
.item.here {
  background: var(--accent-soft);
  color: var(--accent);
  font-weight: 500;
}
</style>

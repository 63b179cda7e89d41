<!-- The tab is in the address, so that other pages can link to it and leaving it asks about unsaved changes. -->
<script setup lang="ts">
import { computed, type Component } from 'vue'
import PageTabs from '@/common/PageTabs.vue'
import { say, texts } from '@/language'
import AssistantTab from '@/assistant/AssistantTab.vue'
import CheckerTab from './CheckerTab.vue'
import ContextTab from './ContextTab.vue'
import ExperienceTab from './ExperienceTab.vue'
import GuardTab from './GuardTab.vue'
import MemoryTab from './MemoryTab.vue'
import ProgressTab from './ProgressTab.vue'
import SearchTab from './SearchTab.vue'
import { TABS, type Tab } from './tabs'

const FORMS: Record<Tab, Component> = {
  search: SearchTab,
  memory: MemoryTab,
  experience: ExperienceTab,
  context: ContextTab,
  progress: ProgressTab,
  guard: GuardTab,
  checker: CheckerTab,
  assistant: AssistantTab,
}

const props = defineProps<{ tab?: string }>()
const titles = texts(TABS)
const shown = computed(() => (props.tab && Object.hasOwn(TABS, props.tab) ? (props.tab as Tab) : 'search'))
</script>

<template>
  <div class="page harness">
    <section class="card stack" :aria-label="titles[shown]">
      <PageTabs :label="say($route.meta.title)" :tabs="titles" :current="shown" under="/harness" />
      <component :is="FORMS[shown]" />
    </section>
  </div>
</template>

<style scoped>
.harness {
  max-width: 1040px;
}
.card {
  grid-template-columns: minmax(0, 1fr);
}
</style>

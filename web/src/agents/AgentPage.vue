<!-- The configuration centre: all that can be set for one agent. -->
<script setup lang="ts">
import { computed } from 'vue'
import { useRoute } from 'vue-router'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PageTabs from '@/common/PageTabs.vue'
import { texts } from '@/language'
import OriginNotice from '@/plaza/import/OriginNotice.vue'
import RulesPanel from '@/rules/RulesPanel.vue'
import AgentCard from './AgentCard.vue'
import { readAgent } from './agents'
import FilesPanel from './files/FilesPanel.vue'
import AgentForm from './form/AgentForm.vue'
import VersionsPanel from './versions/VersionsPanel.vue'

const props = defineProps<{ id: string }>()

const t = texts({ parts: ['The agent’s configuration', '智能体的配置'] })
const tabs = texts({
  settings: ['Soul and skills', '角色与技能'],
  rules: ['Rules', '规则'],
  versions: ['Versions', '历史版本'],
  files: ['Files', '配置文件'],
})

const route = useRoute()
const tab = computed(() => Object.keys(tabs).find((name) => name === route.query.tab) ?? 'settings')
const load = useLoad(() => readAgent(props.id), { every: 10_000 })
</script>

<template>
  <div class="page">
    <LoadState v-slot="{ data: agent }" :load="load">
      <AgentCard :agent="agent" wide @changed="load.reload" />
      <OriginNotice :owned="{ kind: 'agent', id }" :revision="agent.updated_at" @changed="load.reload" />
      <PageTabs :label="t.parts" :tabs="tabs" :current="tab" />
      <!-- It stays mounted, so that what is typed outlasts a look at another tab. -->
      <div v-show="tab === 'settings'"><AgentForm :id="id" :start="agent" @saved="load.reload" /></div>
      <RulesPanel v-if="tab === 'rules'" :agent="id" @changed="load.reload" />
      <VersionsPanel v-else-if="tab === 'versions'" :agent="id" @changed="load.reload" />
      <FilesPanel v-else-if="tab === 'files'" :agent="agent" @changed="load.reload" />
    </LoadState>
  </div>
</template>

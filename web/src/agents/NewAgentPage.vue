<!-- Makes an agent: from nothing, or `?like=` another. -->
<script setup lang="ts">
import { useRoute } from 'vue-router'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import { texts } from '@/language'
import { readAgent, type AgentDocument } from './agents'
import AgentForm from './form/AgentForm.vue'

const t = texts({
  copy: (name?: string) => [`${name} (copy)`, `${name}（副本）`],
  noRules: [
    'The copy has the same soul and settings, but no rules. To take those along, export memory.md from the original and import it into the copy.',
    '副本沿用原来的角色定位和设置，但不含规则。如需沿用规则，请从原智能体导出 memory.md，再导入副本。',
  ],
})

const { like } = useRoute().query
const load = useLoad(async (): Promise<AgentDocument> => {
  const original = like && (await readAgent(String(like)))
  return original ? { ...original, name: t.copy(original.name) } : {}
})
</script>

<template>
  <div class="page">
    <p v-if="like" class="small muted">{{ t.noRules }}</p>
    <LoadState v-slot="{ data }" :load="load"><AgentForm :start="data" @saved="$router.push('/agents')" /></LoadState>
  </div>
</template>

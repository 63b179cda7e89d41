<!-- The agent is in the address, so that its card can link here. -->
<script setup lang="ts">
import { NRadioButton, NRadioGroup } from 'naive-ui'
import { computed } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { useAgents } from '@/agents/agents'
import AgentSelect from '@/agents/AgentSelect.vue'
import { teamId } from '@/api/space'
import LoadState from '@/common/LoadState.vue'
import { texts } from '@/language'
import AgentMemory from './AgentMemory.vue'
import { useWhose } from './memory'

const t = texts({ agent: ['Agent', '智能体'], own: ['Of you', '关于你'], shared: ['Of the team’s tasks', '团队任务'] })

const [route, router, { load, find }] = [useRoute(), useRouter(), useAgents()]
const whose = useWhose()
const agent = computed(() => find(String(route.query.agent)) ?? load.data?.find((each) => each.default))
</script>

<template>
  <div class="page memory">
    <LoadState :load="load">
      <AgentMemory v-if="agent" :id="agent.id" :key="`${agent.id} ${whose.shared}`" :name="agent.name ?? ''">
        <div class="agent" role="group" :aria-label="t.agent">
          <AgentSelect
            id="memory-agent"
            :model-value="agent.id"
            @update:model-value="router.replace({ query: { ...route.query, agent: $event } })"
          />
        </div>
        <NRadioGroup
          v-if="teamId"
          name="whose"
          :value="whose.shared"
          @update:value="router.replace({ query: { ...route.query, shared: $event ? 'true' : undefined } })"
        >
          <NRadioButton :value="false" :label="t.own" />
          <NRadioButton :value="true" :label="t.shared" />
        </NRadioGroup>
      </AgentMemory>
    </LoadState>
  </div>
</template>

<style scoped>
.memory {
  max-width: 1040px;
}
.agent {
  flex: 0 1 220px;
  min-width: 0;
}
</style>

<!-- The agent is in the address, so that its card can link here. -->
<script setup lang="ts">
import { computed } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { useAgents } from '@/agents/agents'
import AgentSelect from '@/agents/AgentSelect.vue'
import LoadState from '@/common/LoadState.vue'
import { texts } from '@/language'
import AgentMemory from './AgentMemory.vue'

const t = texts({ agent: ['Agent', '智能体'] })

const [route, router, { load, find }] = [useRoute(), useRouter(), useAgents()]
const agent = computed(() => find(String(route.query.agent)) ?? load.data?.find((each) => each.default))
</script>

<template>
  <div class="page memory">
    <LoadState :load="load">
      <AgentMemory v-if="agent" :id="agent.id" :key="agent.id" :name="agent.name ?? ''">
        <div class="agent" role="group" :aria-label="t.agent">
          <AgentSelect
            id="memory-agent"
            :model-value="agent.id"
            @update:model-value="router.replace({ query: { agent: $event } })"
          />
        </div>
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

<script setup lang="ts">
import { Bot } from '@lucide/vue'
import { computed } from 'vue'
import { texts } from '@/language'
import { useAgents } from './agents'

const props = defineProps<{ named: string }>()
const t = texts({ agent: ['Agent', '智能体'], gone: ['Its agent is missing', '智能体不存在'] })

const { load, find } = useAgents()
const agent = computed(() => find(props.named))
</script>

<template>
  <span v-if="load.data" class="row agent-name" :class="{ bad: !agent }" :title="t.agent">
    <Bot :size="13" />
    <RouterLink v-if="agent" class="clip plain" :to="`/agents/${agent.id}`">{{ agent.name }}</RouterLink>
    <span v-else class="clip">{{ t.gone }}</span>
  </span>
</template>

<style scoped>
.agent-name {
  gap: 4px;
}
</style>

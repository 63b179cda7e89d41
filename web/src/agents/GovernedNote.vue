<!-- Says why a list of skills is short. -->
<script setup lang="ts">
import { texts } from '@/language'
import type { Agent } from './agents'

defineProps<{ agent: Agent }>()
const t = texts({
  only: (name?: string) => [`Only the skills that “${name}” may use.`, `仅显示“${name}”可用的技能。`],
  change: ['Change them', '修改授权'],
})
</script>

<template>
  <p class="small muted">
    {{ t.only(agent.name) }} <RouterLink :to="`/agents/${agent.id}`">{{ t.change }}</RouterLink>
  </p>
</template>

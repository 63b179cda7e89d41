<!-- A template's agent: its soul, and its rules. -->
<script setup lang="ts">
import { MessageSquareText, ShieldCheck } from '@lucide/vue'
import { computed } from 'vue'
import { approvalNames, type AgentDocument } from '@/agents/agents'
import type { Schemas } from '@/api/types'
import { useSkills } from '@/common/skills'
import { texts } from '@/language'
import { describeTerms } from '@/rules/describe'
import IconLines from './IconLines.vue'
import { partName, spellSlots, type Slot } from './slots'

const props = defineProps<{ agent: AgentDocument; rules: Schemas['RuleTerms'][]; slots: Slot[] }>()

const t = texts({ rules: ['Rules', '规则'], approval: ['Approval', '审批方式'] })

const { titleOf } = useSkills()
const parts = computed(() =>
  (['soul', 'duties', 'boundaries', 'style'] as const).filter((key) => props.agent[key]?.trim()),
)
const lines = computed(() =>
  props.rules.map((rule) => ({
    icon: rule.enforce ? ShieldCheck : MessageSquareText,
    text: spellSlots(rule.text, props.slots),
    detail: rule.enforce || rule.when ? spellSlots(describeTerms(rule, titleOf), props.slots) : undefined,
  })),
)
</script>

<template>
  <dl class="stack">
    <div v-for="key in parts" :key="key">
      <dt class="small muted">{{ partName(key) }}</dt>
      <dd class="words">{{ spellSlots(agent[key] ?? '', slots) }}</dd>
    </div>
    <div>
      <dt class="small muted">{{ t.approval }}</dt>
      <dd>{{ approvalNames[agent.approval ?? 'dangerous'] }}</dd>
    </div>
    <div v-if="lines.length">
      <dt class="small muted">{{ t.rules }}</dt>
      <dd><IconLines :lines="lines" :label="t.rules" /></dd>
    </div>
  </dl>
</template>

<style scoped>
dl {
  gap: 10px;
}
.words {
  max-height: 20em;
  overflow: auto;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
</style>

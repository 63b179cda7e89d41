<!-- Where a proposed rule came from, and how far it can be trusted. -->
<script setup lang="ts">
import { computed } from 'vue'
import type { Schemas } from '@/api/types'
import ProposalView from '@/assistant/ProposalView.vue'
import { useSkills } from '@/common/skills'
import { texts } from '@/language'
import { describeTerms } from '../describe'

const props = defineProps<{ proposal: Schemas['RuleProposal'] }>()

const t = texts({
  code: ['Your sentence was read as:', '你的话被理解为：'],
  model: ['The assistant’s model read your sentence as:', '配置助手的模型把你的话理解为：'],
  compare: ['Compare with your sentence', '与原句对比'],
})

const { titleOf } = useSkills()
/** The server lists the keys that it set, which say little to someone who writes no code. */
const reading = computed(() => describeTerms(props.proposal.rule, titleOf))
</script>

<template>
  <p>
    <span class="muted">{{ t[proposal.by] }}</span> {{ reading }}
  </p>
  <details :open="!proposal.meaning.held || proposal.meaning.notes.length > 0">
    <summary class="small muted">{{ t.compare }}</summary>
    <ProposalView :proposal="{ ...proposal, after: `${proposal.rule.text}\n${reading}` }" />
  </details>
</template>

<style scoped>
details {
  margin-top: -10px;
}
summary {
  cursor: pointer;
}
[open] summary {
  margin-bottom: 8px;
}
</style>

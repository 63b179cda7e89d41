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
  code: [
    'Your sentence was read as below. Adjust it if need be, then save.',
    '已按下面的方式理解你的话，可以调整后再保存。',
  ],
  model: [
    'The assistant’s model read your sentence as below. Check it, adjust it if need be, then save.',
    '配置助手的模型按下面的方式理解了你的话，请核对，可以调整后再保存。',
  ],
  compare: ['Compare with your sentence', '与原句对比'],
})

const { titleOf } = useSkills()
/** The server lists the keys that it set, which say little to someone who writes no code. */
const after = computed(() => `${props.proposal.rule.text}\n${describeTerms(props.proposal.rule, titleOf)}`)
</script>

<template>
  <p class="muted">{{ t[proposal.by] }}</p>
  <details :open="!proposal.meaning.held || proposal.meaning.notes.length > 0">
    <summary class="small muted">{{ t.compare }}</summary>
    <ProposalView :proposal="{ ...proposal, after }" />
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

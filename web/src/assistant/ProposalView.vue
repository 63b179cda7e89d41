<!-- What the assistant would change, what that costs in tokens, and whether the meaning held. -->
<script setup lang="ts">
import { NAlert } from 'naive-ui'
import { computed } from 'vue'
import type { Schemas } from '@/api/types'
import { formatCount } from '@/common/format'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import { describeFailure } from '@/language/server/failure'
import TextDifference from './TextDifference.vue'

const props = defineProps<{ proposal: Schemas['Proposal'] }>()

const t = texts({
  changes: ['Proposed changes', '建议的改动'],
  tokens: (before: string, after: string) => [`Tokens: ${before} → ${after}`, `token 数：${before} → ${after}`],
  tokensHelp: ['How much the model must read. Fewer is quicker and cheaper.', '模型需要阅读的内容量，越少越快、越省。'],
  fewer: (percent: number) => [`${percent}% fewer`, `减少 ${percent}%`],
  held: ['The check found no meaning lost', '语义检查通过，未发现原意丢失'],
  lost: ['The meaning may have changed. Read it with care.', '原意可能有变，请仔细核对。'],
})

const saving = computed(() => {
  const { tokens_before, tokens_after } = props.proposal
  return tokens_before && Math.round(100 * (1 - tokens_after / tokens_before))
})
</script>

<template>
  <div class="stack proposal">
    <TextDifference :before="proposal.before" :after="proposal.after" :label="t.changes" />
    <div class="row wrap" :title="t.tokensHelp">
      {{ t.tokens(formatCount(proposal.tokens_before), formatCount(proposal.tokens_after)) }}
      <ToneTag v-if="saving > 0" tone="good">{{ t.fewer(saving) }}</ToneTag>
    </div>
    <NAlert :type="proposal.meaning.held ? 'success' : 'warning'">
      {{ proposal.meaning.held ? t.held : t.lost }}
      <ul v-if="proposal.meaning.notes.length" class="small">
        <li v-for="note in proposal.meaning.notes" :key="note">{{ describeFailure(note) }}</li>
      </ul>
    </NAlert>
  </div>
</template>

<style scoped>
.proposal {
  gap: 10px;
}
ul {
  padding-left: 16px;
  overflow-wrap: anywhere;
}
</style>

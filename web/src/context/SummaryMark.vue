<!-- The place at which a conversation was compacted. It opens to show the summary. -->
<script setup lang="ts">
import { FoldVertical } from '@lucide/vue'
import type { Schemas } from '@/api/types'
import FoldedRow from '@/chat/FoldedRow.vue'
import MarkdownView from '@/data/MarkdownView.vue'
import { plural, texts } from '@/language'

/** `whole` is what the model is now given for all the turns so far, if this is the latest place. */
defineProps<{ summary: Schemas['TurnsSummary']; whole?: string }>()

const t = texts({
  title: (count: number) => [`${plural(count, 'turn')} above summarised`, `以上 ${count} 轮已压缩为摘要`],
  whole: ['What the model is given for everything above', '模型看到的以上全部内容的摘要'],
  kept: [
    'The turns themselves are kept, and their words can be recalled.',
    '原始对话仍然保留，其中的内容也可以被召回。',
  ],
})
</script>

<template>
  <FoldedRow class="mark muted">
    <template #head><FoldVertical :size="14" />{{ t.title(summary.turns) }}</template>
    <div class="stack summary">
      <MarkdownView :text="summary.text" />
      <template v-if="whole && whole !== summary.text">
        <h3 class="small">{{ t.whole }}</h3>
        <MarkdownView :text="whole" />
      </template>
      <p class="small faint">{{ t.kept }}</p>
    </div>
  </FoldedRow>
</template>

<style scoped>
.mark {
  --width: 100%;
}
.mark :deep(.head)::before,
.mark :deep(.head)::after {
  content: '';
  flex: 1;
  border-top: 1px dashed var(--line);
}
.summary {
  grid-template-columns: minmax(0, 1fr);
  gap: 8px;
  margin-top: 8px;
  padding: 12px 14px;
  border: 1px solid var(--line);
  border-radius: 8px;
}
h3 {
  margin: 0;
}
</style>

<script setup lang="ts">
import { Lightbulb } from '@lucide/vue'
import { computed } from 'vue'
import LongText from '@/data/LongText.vue'
import MarkdownView from '@/data/MarkdownView.vue'
import { texts } from '@/language'
import { excerpt } from '@/language/server/failure'
import FoldedRow from './FoldedRow.vue'

const props = defineProps<{ text: string; reasoning: string; isWriting: boolean; setback?: string | null }>()

const t = texts({
  thinking: ['Thinking', '正在思考'],
  reasoning: ['Reasoning', '思考过程'],
  again: (why: string) => [`Trying again: ${why}`, `即将重试：${why}`],
})
const SHOWN_AT_ONCE = 100_000

const isThinking = computed(() => props.isWriting && !props.text)
const lastLine = computed(() => props.reasoning.trimEnd().slice(-200).split('\n').at(-1))
</script>

<template>
  <FoldedRow v-if="reasoning.trim()" class="muted">
    <template #head="{ isOpen }">
      <Lightbulb :size="15" />
      <span>{{ isThinking ? t.thinking : t.reasoning }}</span>
      <span v-if="isThinking && !isOpen" class="latest faint" aria-hidden="true">{{ lastLine }}</span>
    </template>
    <LongText v-slot="{ shown }" :text="reasoning.trim()" :step="SHOWN_AT_ONCE" class="reasoning">{{ shown }}</LongText>
  </FoldedRow>
  <MarkdownView v-if="text.trim()" class="answer" :text="text" :step="SHOWN_AT_ONCE" />
  <p v-if="setback" class="small muted">{{ t.again(excerpt(setback)) }}</p>
</template>

<style scoped>
/* Its end stays in view. */
.latest {
  display: flex;
  justify-content: flex-end;
  overflow: hidden;
}
.reasoning {
  margin: 4px 0 0 7px;
  padding-left: 15px;
  border-left: 1px solid var(--line);
  font-size: 13px;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
.answer :deep(.markdown) {
  font-size: 14.5px;
  line-height: 1.75;
}
.answer :deep(.markdown > :not(:last-child, h1, h2, h3, h4, h5, h6)) {
  margin-bottom: 12px;
}
</style>

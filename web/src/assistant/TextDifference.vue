<!-- Two texts as one, with what was removed struck out and what was added underlined. With no `before` it is plain. -->
<script setup lang="ts">
import { computed, ref } from 'vue'
import { plural, texts } from '@/language'
import { difference, folded } from './difference'

const props = defineProps<{ before?: string; after: string; label: string }>()

const t = texts({
  same: ['No differences', '没有差异'],
  hidden: (count: number) => [`Show ${plural(count, 'unchanged line')}`, `展开 ${count} 行未改动的内容`],
})
const TAGS = { same: 'span', removed: 'del', added: 'ins' }

const isUnfolded = ref(false)
const pieces = computed(() =>
  difference(props.before ?? props.after, props.after).map(({ kind, text }) => ({
    tag: TAGS[kind],
    text,
    fold: kind === 'same' && !isUnfolded.value && props.before !== undefined && folded(text),
  })),
)
</script>

<template>
  <div class="difference" role="region" :aria-label="label" tabindex="0">
    <span v-if="before === after" class="muted">{{ t.same }}</span>
    <template v-for="({ tag, text, fold }, index) in pieces" v-else :key="index">
      <template v-if="fold">
        <span>{{ fold.head }}</span>
        <button type="button" class="plain link small" @click="isUnfolded = true" v-text="t.hidden(fold.hidden)" />
        <span>{{ fold.tail }}</span>
      </template>
      <component :is="tag" v-else>{{ text }}</component>
    </template>
  </div>
</template>

<style scoped>
.difference {
  max-height: 75vh;
  padding: 10px 14px;
  overflow: auto;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--sunken);
  line-height: 1.6;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
ins {
  background: var(--good-soft);
  color: var(--good);
  text-underline-offset: 4px;
}
del {
  background: var(--bad-soft);
  color: var(--bad);
}
button {
  display: block;
  width: 100%;
  margin-block: 4px;
  border-block: 1px dashed var(--line);
  font-size: 12px;
  text-align: center;
}
</style>

<script lang="ts">
import { shallowRef } from 'vue'

/** The grammars are large, so they are fetched when the first code is shown. Until then it is plain. */
const grammars = shallowRef<typeof import('./highlight')>()
</script>

<script setup lang="ts">
import { h, watchEffect } from 'vue'
import CopyButton from '@/common/CopyButton.vue'

const props = defineProps<{ code: string; language: string }>()

watchEffect(async () => props.language && (grammars.value ??= await import('./highlight').catch(() => undefined)))
const ColouredCode = () => h('code', grammars.value?.highlight(props.code, props.language) ?? props.code)
</script>

<template>
  <div class="block code-block">
    <div class="row bar">
      <span class="grow clip small muted">{{ language }}</span>
      <CopyButton :text="code" />
    </div>
    <pre tabindex="0"><ColouredCode /></pre>
  </div>
</template>

<style>
.code-block {
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--sunken);
}
.code-block .bar {
  padding: 1px 3px 1px 12px;
  border-bottom: 1px solid var(--line);
}
.code-block pre {
  padding: 10px 12px;
  overflow-x: auto;
  line-height: 1.6;
}
.code-block :is(.hljs-comment, .hljs-quote, .hljs-meta) {
  color: var(--muted);
}
.code-block :is(.hljs-keyword, .hljs-name, .hljs-selector-tag, .hljs-deletion) {
  color: var(--bad);
}
.code-block :is(.hljs-string, .hljs-regexp, .hljs-addition) {
  color: var(--good);
}
.code-block :is(.hljs-title, .hljs-attr, .hljs-attribute, .hljs-section, .hljs-built_in, .hljs-type) {
  color: var(--accent);
}
.code-block :is(.hljs-number, .hljs-literal, .hljs-variable, .hljs-symbol, .hljs-bullet) {
  color: var(--warn);
}
</style>

<script setup lang="ts">
import LongText from './LongText.vue'
import { renderMarkdown } from './markdown'

defineProps<{ text: string; step?: number }>()

const RenderedText = ({ source }: { source: string }) => renderMarkdown(source)
RenderedText.props = ['source']
</script>

<template>
  <LongText v-slot="{ shown }" :text="text" :step="step">
    <div class="markdown"><RenderedText :source="shown" /></div>
  </LongText>
</template>

<style>
.markdown {
  line-height: 1.65;
  overflow-wrap: anywhere;
}
.markdown :is(p, ul, ol, blockquote, hr, .block) {
  margin: 0 0 8px;
}
.markdown :is(h1, h2, h3, h4, h5, h6) {
  margin: 14px 0 6px;
  font-size: 1em;
  font-weight: 600;
}
.markdown h1 {
  font-size: 1.28em;
}
.markdown h2 {
  font-size: 1.14em;
}
.markdown.markdown > :first-child {
  margin-top: 0;
}
.markdown.markdown :is(li, blockquote) > :last-child,
.markdown.markdown > :last-child {
  margin-bottom: 0;
}
.markdown :is(ul, ol) {
  padding-left: 1.7em;
}
.markdown a {
  text-decoration: underline;
  text-underline-offset: 2px;
}
.markdown blockquote {
  padding-left: 12px;
  border-left: 3px solid var(--line);
  color: var(--muted);
}
.markdown hr {
  border: 0;
  border-top: 1px solid var(--line);
}
.markdown :not(pre) > code {
  padding: 1px 5px;
  border-radius: 4px;
  background: var(--idle-soft);
}
.markdown table {
  border-collapse: collapse;
  font-size: 13px;
  overflow-wrap: normal;
}
.markdown :is(th, td) {
  min-width: 4.5em;
  padding: 5px 12px;
  border: 1px solid var(--line);
  text-align: start;
}
.markdown th {
  background: var(--sunken);
  font-weight: 600;
}
</style>

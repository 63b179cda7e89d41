<!-- Text with picked values in it. -->
<script setup lang="ts">
import { useTemplateRef } from 'vue'
import { useEditing } from './editing'
import { wrap } from './expression'
import { lookOf } from './look'
import PickButton from './PickButton.vue'
import { useScope } from './scope'
import type { Part } from './template'
import ValueBox from './ValueBox.vue'

/** With no `rows` it takes no line breaks. */
const props = defineProps<{ label: string; placeholder?: string; rows?: number; mono?: boolean }>()
const parts = defineModel<Part[]>({ required: true })

const scope = useScope()
const { insert } = useEditing(useTemplateRef('box'), parts, {
  isMultiline: () => !!props.rows,
  look: (tag) => lookOf(tag, scope),
})
</script>

<template>
  <ValueBox>
    <div
      ref="box"
      class="text grow"
      :class="{ mono, blank: !parts.length }"
      :style="{ minHeight: `${(rows ?? 1) * 22 + 8}px` }"
      contenteditable="true"
      spellcheck="false"
      role="textbox"
      :aria-label="label"
      :aria-multiline="!!rows"
      :aria-placeholder="placeholder"
    />
    <PickButton v-if="scope" @pick="insert([{ tag: wrap($event) }])" />
  </ValueBox>
</template>

<style scoped>
.text {
  position: relative;
  max-height: 320px;
  padding: 4px 2px 4px 11px;
  overflow-y: auto;
  outline: none !important;
  caret-color: var(--accent);
  line-height: 22px;
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
.blank:not(:focus)::before {
  content: attr(aria-placeholder);
  position: absolute;
  inset: 4px 2px 4px 11px;
  overflow: hidden;
  color: var(--faint);
  text-overflow: ellipsis;
  white-space: pre;
}
</style>

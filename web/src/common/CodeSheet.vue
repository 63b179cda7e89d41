<!-- Text in letters of one width, with numbered lines. It fills the height that it is given. -->
<script setup lang="ts">
import { computed, ref, useTemplateRef } from 'vue'

defineOptions({ inheritAttrs: false })
const props = defineProps<{ text: string; faultyLine?: number; leastLines?: number }>()
const emit = defineEmits<{ type: [text: string] }>()

const LINE_HEIGHT = 20
const MOST_LINES = 24

const box = useTemplateRef('box')
const scrolled = ref(0)
const lineCount = computed(() => props.text.split('\n').length)
const numbers = computed(() => Array.from({ length: lineCount.value }, (_, index) => index + 1).join('\n'))
/** With `leastLines` it grows with its text instead. */
const height = computed(
  () =>
    props.leastLines && `${(Math.min(Math.max(lineCount.value, props.leastLines), MOST_LINES) + 2) * LINE_HEIGHT}px`,
)

function goTo(line: number) {
  const lines = props.text.split('\n', line)
  const end = lines.join('\n').length
  box.value?.focus()
  box.value?.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end)
  box.value?.scrollTo(0, line * LINE_HEIGHT - box.value.clientHeight / 3)
}

/** A new line keeps its indentation. Unlike setting the value, this command leaves the box's own undo working. */
function newLine(event: KeyboardEvent) {
  if (event.isComposing) return
  event.preventDefault()
  const before = props.text.slice(0, box.value?.selectionStart)
  const indent = /^ *(- )?/.exec(before.slice(before.lastIndexOf('\n') + 1))?.[0] ?? ''
  document.execCommand('insertText', false, `\n${' '.repeat(indent.length)}`)
}

defineExpose({ goTo })
</script>

<template>
  <div class="sheet mono" :style="{ lineHeight: `${LINE_HEIGHT}px`, height }">
    <div class="gutter" aria-hidden="true" :style="{ translate: `0 ${-scrolled}px` }">
      <mark v-if="faultyLine" :style="{ top: `${(faultyLine - 1) * LINE_HEIGHT}px` }">&nbsp;</mark>
      <pre class="faint">{{ numbers }}</pre>
    </div>
    <textarea
      ref="box"
      v-bind="$attrs"
      :value="text"
      wrap="off"
      spellcheck="false"
      autocapitalize="off"
      @input="emit('type', box?.value ?? '')"
      @scroll="scrolled = box?.scrollTop ?? 0"
      @keydown.enter.exact="newLine"
    />
  </div>
</template>

<style scoped>
.sheet {
  position: relative;
  flex: 1;
  overflow: clip;
  background: linear-gradient(to right, var(--sunken) var(--gutter, 52px), transparent var(--gutter, 52px));
}
.gutter {
  position: absolute;
  inset: 10px 0 auto;
}
pre {
  position: relative;
  width: calc(var(--gutter, 52px) - 10px);
  text-align: right;
}
mark {
  position: absolute;
  width: 100%;
  background: var(--bad-soft);
}
textarea {
  position: absolute;
  left: var(--gutter, 52px);
  width: calc(100% - var(--gutter, 52px));
  height: 100%;
  padding: 10px 12px;
  border: 0;
  outline: none;
  background: none;
  color: inherit;
  font: inherit;
  resize: none;
}
textarea::placeholder {
  color: var(--faint);
}
</style>

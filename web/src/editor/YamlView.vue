<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui'
import { computed, ref, useTemplateRef, watch } from 'vue'
import { texts } from '@/language'
import { useEditor } from './editor'
import { lineOf } from './yaml'

const t = texts({
  label: ['The task as YAML', '任务的 YAML'],
  hint: [
    'The same task as on the canvas. Comments and spacing are not saved.',
    '与画布上是同一个任务。注释和排版不会保存。',
  ],
  line: (line: number) => [`Line ${line}: `, `第 ${line} 行：`],
  syntax: [
    'This cannot be read. Check the indentation, and put text with special characters in quotes.',
    '无法解析。请检查缩进，含特殊符号的文字要加引号。',
  ],
  duplicate: ['This key is given twice. Keep one.', '这个键重复了，请只保留一个。'],
  unquoted: ['A value that starts with {{ or * must be in quotes.', '以 {{ 或 * 开头的值必须加引号。'],
  tab: ['Indent with spaces, not tabs.', '请用空格缩进，不要用制表符。'],
  number: ['This number cannot be kept exact. Put it in quotes.', '这个数字无法精确保存，请加上引号。'],
  notTask: ['A task is a set of keys, such as name and steps.', '任务应由 name、steps 等键组成。'],
  goTo: ['Go to the line', '转到该行'],
  discard: ['Discard what cannot be read', '放弃无法解析的修改'],
})
const LINE_HEIGHT = 20

const editor = useEditor()
const { yaml } = editor
const box = useTemplateRef('box')
const scrolled = ref(0)
const lineCount = computed(() => yaml.text.split('\n').length)
const numbers = computed(() => Array.from({ length: lineCount.value }, (_, index) => index + 1).join('\n'))

function goTo(line: number) {
  const lines = yaml.text.split('\n', line)
  const end = lines.join('\n').length
  box.value?.focus()
  box.value?.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end)
  box.value?.scrollTo(0, line * LINE_HEIGHT - box.value.clientHeight / 3)
}

watch(
  [() => editor.sought, box],
  ([sought, box]) => {
    if (!sought || !box) return
    goTo(lineOf(yaml.text, sought.field))
    editor.sought = undefined
  },
  { flush: 'post' },
)

/** A new line keeps its indentation. Unlike setting the value, this command leaves the box's own undo working. */
function newLine() {
  const before = yaml.text.slice(0, box.value?.selectionStart)
  const indent = /^ *(- )?/.exec(before.slice(before.lastIndexOf('\n') + 1))?.[0] ?? ''
  document.execCommand('insertText', false, `\n${' '.repeat(indent.length)}`)
}
</script>

<template>
  <div class="yaml">
    <div class="sheet mono" :style="{ lineHeight: `${LINE_HEIGHT}px` }">
      <div class="gutter" aria-hidden="true" :style="{ translate: `0 ${-scrolled}px` }">
        <mark v-if="yaml.fault" :style="{ top: `${(yaml.fault.line - 1) * LINE_HEIGHT}px` }">&nbsp;</mark>
        <pre class="faint">{{ numbers }}</pre>
      </div>
      <textarea
        ref="box"
        :value="yaml.text"
        :aria-label="t.label"
        :aria-invalid="Boolean(yaml.fault)"
        wrap="off"
        spellcheck="false"
        autocapitalize="off"
        data-own-undo
        @input="yaml.type(box?.value ?? '')"
        @scroll="scrolled = box?.scrollTop ?? 0"
        @keydown.enter.exact.prevent="newLine"
      />
    </div>
    <NAlert v-if="yaml.fault" type="error" :bordered="false">
      <div class="row wrap">
        <span class="fault">{{ t.line(yaml.fault.line) }}{{ t[yaml.fault.kind] }}</span>
        <NButton size="tiny" @click="goTo(yaml.fault.line)">{{ t.goTo }}</NButton>
        <NButton size="tiny" @click="yaml.rewrite">{{ t.discard }}</NButton>
      </div>
    </NAlert>
    <p v-else class="small muted">{{ t.hint }}</p>
  </div>
</template>

<style scoped>
.yaml {
  display: flex;
  flex-direction: column;
  background: var(--surface);
}
.sheet {
  position: relative;
  flex: 1;
  overflow: clip;
  background: linear-gradient(to right, var(--sunken) 52px, transparent 52px);
}
.gutter {
  position: absolute;
  inset: 10px 0 auto;
}
pre {
  position: relative;
  width: 42px;
  text-align: right;
}
mark {
  position: absolute;
  width: 100%;
  background: var(--bad-soft);
}
textarea {
  position: absolute;
  left: 52px;
  width: calc(100% - 52px);
  height: 100%;
  padding: 10px 12px;
  border: 0;
  outline: none;
  background: none;
  color: inherit;
  font: inherit;
  resize: none;
}
.fault {
  margin-right: auto;
}
p {
  padding: 6px 14px;
  border-top: 1px solid var(--line);
}
</style>

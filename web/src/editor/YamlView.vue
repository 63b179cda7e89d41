<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui'
import { useTemplateRef, watch } from 'vue'
import CodeSheet from '@/common/CodeSheet.vue'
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

const editor = useEditor()
const { yaml } = editor
const box = useTemplateRef('box')

watch(
  [() => editor.sought, box],
  ([sought, box]) => {
    if (!sought || !box) return
    box.goTo(lineOf(yaml.text, sought.field))
    editor.sought = undefined
  },
  { flush: 'post' },
)
</script>

<template>
  <div class="yaml">
    <CodeSheet
      ref="box"
      :text="yaml.text"
      :faulty-line="yaml.fault?.line"
      :aria-label="t.label"
      :aria-invalid="Boolean(yaml.fault)"
      data-own-undo
      @type="yaml.type"
    />
    <NAlert v-if="yaml.fault" type="error" :bordered="false">
      <div class="row wrap">
        <span class="fault">{{ t.line(yaml.fault.line) }}{{ t[yaml.fault.kind] }}</span>
        <NButton size="tiny" @click="box?.goTo(yaml.fault.line)">{{ t.goTo }}</NButton>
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
.fault {
  margin-right: auto;
}
p {
  padding: 6px 14px;
  border-top: 1px solid var(--line);
}
</style>

<script setup lang="ts">
import { Download } from '@lucide/vue'
import { NDropdown } from 'naive-ui'
import { computed, defineAsyncComponent, ref, toRaw, watch } from 'vue'
import { writeJson } from '@/api/json'
import { hasLevel } from '@/api/space'
import CopyButton from '@/common/CopyButton.vue'
import { download } from '@/common/download'
import IconButton from '@/common/IconButton.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import FieldsView from './FieldsView.vue'
import { toCsv, toMarkdown, toTabbed } from './formats'
import JsonView from './JsonView.vue'
import LongText from './LongText.vue'
import { shapeOf, type Fields, type Table, type View } from './shape'
import TableView from './TableView.vue'

const MarkdownView = defineAsyncComponent(() => import('./MarkdownView.vue'))

/** `name` is the downloads' file name. `maxHeight` is in pixels, or any CSS length. `labelOf` names fields. */
const {
  value,
  name,
  maxHeight = 420,
} = defineProps<{ value: unknown; name: string; maxHeight?: number | string; labelOf?: (key: string) => string }>()

const t = texts({
  views: ['Show as', '显示方式'],
  table: ['Table', '表格'],
  fields: ['Table', '表格'],
  markdown: ['Markdown', 'Markdown'],
  text: ['Plain text', '纯文本'],
  json: ['JSON', 'JSON'],
  csv: ['CSV, for Excel', 'CSV（可用 Excel 打开）'],
  whole: ['Download all of it', '下载完整内容'],
  value: ['Value', '值'],
  nothing: ['No value', '没有内容'],
})

/** Reading 200,000 rows through reactive proxies is slow. */
const raw = computed(() => toRaw(value))
const shape = computed(() => shapeOf(raw.value))
const chosen = ref<View>()
const view = computed(() => shape.value.views.find((view) => view === chosen.value) ?? shape.value.views[0])
watch([() => name, () => shape.value.views.join()], () => (chosen.value = undefined))

const grid = computed((): Table | undefined =>
  shape.value.views.includes('fields')
    ? { columns: [words.name, t.value], rows: Object.entries(raw.value as Fields), path: [] }
    : shape.value.table,
)

const files = computed(() => {
  const [table, { text }] = [grid.value, shape.value]
  const markdown = table && (!text || view.value === 'table') ? () => toMarkdown(table) : text && (() => text)
  return [
    { key: 'csv', label: t.csv, media: 'text/csv', write: table && (() => toCsv(table)) },
    { key: 'json', label: t.json, media: 'application/json', write: () => writeJson(raw.value, 2) },
    { key: 'md', label: t.markdown, media: 'text/markdown', write: markdown },
  ].flatMap(({ write, ...file }) => (write ? { ...file, write } : []))
})

function save(extension: string) {
  const { write, media } = files.value.find(({ key }) => key === extension)!
  download(`${name}.${extension}`, write(), `${media};charset=utf-8`)
}

function copied(): string {
  if (view.value === 'json') return writeJson(raw.value, 2)
  return view.value === 'table' || view.value === 'fields' ? toTabbed(grid.value!) : shape.value.text!
}
</script>

<template>
  <p v-if="value === null || value === undefined" class="muted">{{ t.nothing }}</p>
  <div v-else class="data-view" :style="{ '--most': typeof maxHeight === 'number' ? `${maxHeight}px` : maxHeight }">
    <header class="row">
      <div class="views" role="group" :aria-label="t.views">
        <button
          v-for="offered in shape.views"
          :key="offered"
          type="button"
          class="plain small"
          :aria-pressed="offered === view"
          @click="chosen = offered"
        >
          {{ t[offered] }}
        </button>
      </div>
      <CopyButton v-if="!shape.table?.whole" :text="copied" />
      <NDropdown
        v-if="!hasLevel && !shape.table?.whole"
        trigger="click"
        placement="bottom-end"
        :options="files"
        @select="save"
      >
        <IconButton :icon="Download" :label="t.whole" aria-haspopup="menu" />
      </NDropdown>
    </header>
    <TableView v-if="view === 'table'" :key="name" :table="shape.table!" :name="name" />
    <div
      v-else
      :key="name + view"
      class="data-frame"
      :class="{ fields: view === 'fields' }"
      tabindex="0"
      role="group"
      :aria-label="name"
    >
      <FieldsView v-if="view === 'fields'" :fields="raw as Fields" :label-of="labelOf" />
      <MarkdownView v-else-if="view === 'markdown'" :text="shape.text!" />
      <LongText v-else-if="view === 'text'" v-slot="{ shown }" :text="shape.text!">
        <pre>{{ shown }}</pre>
      </LongText>
      <JsonView v-else :value="raw" />
    </div>
  </div>
</template>

<style scoped>
.data-view {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 6px;
  align-content: start;
}
header {
  gap: 0;
}
.views {
  display: flex;
  margin-right: auto;
  padding: 2px;
  border-radius: 6px;
  background: var(--idle-soft);
}
.views button {
  padding: 2px 10px;
  border-radius: 4px;
  color: var(--muted);
  white-space: nowrap;
}
.views [aria-pressed='true'] {
  background: var(--surface);
  color: var(--text);
}
.data-view :deep(.data-frame) {
  max-height: var(--most);
  overflow: auto;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--surface);
}
.data-frame:not(.fields) {
  padding: 10px 12px;
}
pre {
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
</style>

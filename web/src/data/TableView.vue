<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue'
import DownloadLink from '@/common/DownloadLink.vue'
import { formatCount } from '@/common/format'
import { plural, texts } from '@/language'
import CellValue from './CellValue.vue'
import { useRange } from './paging'
import RangePager from './RangePager.vue'
import { cellAt, startOf, type Table } from './shape'

const props = defineProps<{ table: Table; name: string }>()

const t = texts({
  rows: ['Rows', '行'],
  columns: ['Columns', '列'],
  rowNumber: ['Row number', '行号'],
  allRows: (count: number) => [plural(count, 'row'), `共 ${formatCount(count)} 行`],
  someRows: (range: string, all: string) => [`Rows ${range} of ${all}`, `第 ${range} 行，共 ${all} 行`],
  someColumns: (range: string, all: string) => [`Columns ${range} of ${all}`, `第 ${range} 列，共 ${all} 列`],
  first: (shown: string, all: string) => [
    `Only the first ${shown} of ${all} rows are shown.`,
    `共 ${all} 行，这里只显示前 ${shown} 行。`,
  ],
  whole: ['Download all as CSV', '下载全部（CSV）'],
  part: (path: string) => [`The list in “${path}”. JSON shows everything.`, `这是“${path}”中的列表，全部内容见 JSON。`],
})

const rows = useRange(() => props.table.rows.length, 50)
const columns = useRange(() => props.table.columns.length, 25)
const span = ({ start, end }: typeof rows) => `${formatCount(start + 1)}–${formatCount(end)}`

const isNumber = (cell: unknown) => typeof cell === 'number' || typeof cell === 'bigint'
const numeric = computed(() => {
  const cells = (column: number) => rows.indexes.map((row) => cellAt(props.table, row, column))
  return new Set(columns.indexes.filter((column) => cells(column).some(isNumber)))
})

const frame = useTemplateRef('frame')
watch(
  () => rows.page,
  () => frame.value?.scrollTo({ top: 0 }),
)
watch(
  () => columns.page,
  () => frame.value?.scrollTo({ left: 0 }),
)
</script>

<template>
  <p v-if="table.path.length" class="small muted clip">{{ t.part(table.path.join(' › ')) }}</p>
  <p v-if="table.whole" class="row wrap small">
    {{ t.first(formatCount(table.rows.length), formatCount(table.whole.count)) }}
    <DownloadLink :path="table.whole.address">{{ t.whole }}</DownloadLink>
  </p>
  <div ref="frame" class="data-frame" tabindex="0" role="group" :aria-label="name">
    <table>
      <thead>
        <tr>
          <th class="place" :aria-label="t.rowNumber">#</th>
          <th v-for="column in columns.indexes" :key="column" :class="{ numeric: numeric.has(column) }">
            {{ startOf(table.columns[column]!, 200) }}
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="row in rows.indexes" :key="row">
          <td class="place small">{{ row + 1 }}</td>
          <td v-for="column in columns.indexes" :key="column" :class="{ numeric: numeric.has(column) }">
            <CellValue :value="cellAt(table, row, column)" one-line />
          </td>
        </tr>
      </tbody>
    </table>
  </div>
  <footer class="row wrap">
    <RangePager
      v-model="rows.page"
      :last="rows.last"
      :label="t.rows"
      :summary="
        rows.last || table.whole
          ? t.someRows(span(rows), formatCount(table.whole?.count ?? table.rows.length))
          : t.allRows(table.rows.length)
      "
    />
    <RangePager
      v-if="columns.last"
      v-model="columns.page"
      :last="columns.last"
      :label="t.columns"
      :summary="t.someColumns(span(columns), formatCount(table.columns.length))"
    />
  </footer>
</template>

<style scoped>
table {
  width: 100%;
  border-spacing: 0;
  font-size: 13px;
}
th,
td {
  padding: 4px 10px;
  text-align: start;
  vertical-align: top;
}
th {
  position: sticky;
  top: 0;
  border-bottom: 1px solid var(--line);
  background: var(--sunken);
  font-weight: 600;
  white-space: nowrap;
}
tr + tr td {
  border-top: 1px solid var(--line);
}
tbody tr:hover {
  background: var(--sunken);
}
.numeric {
  text-align: end;
}
.place {
  width: 1px;
  color: var(--faint);
  font-weight: 400;
  line-height: 20px;
  text-align: end;
}
footer {
  gap: 0 24px;
}
</style>

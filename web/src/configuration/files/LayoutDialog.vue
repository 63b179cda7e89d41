<!-- Picks a table file's sheet and header row by sight. `values` are the arguments of a `table.read`. -->
<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { api } from '@/api'
import CardDialog from '@/common/CardDialog.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import { withKey, type Values } from '@/schema/fields'
import TablePreview from './TablePreview.vue'

const props = defineProps<{ values: Values }>()
const emit = defineEmits<{ pick: [values: Values]; close: [] }>()

const t = texts({
  header: ['Click the row that holds the column names', '点击列名所在的那一行'],
  detect: ['Detect it', '自动识别'],
  row: ['Row', '行'],
  result: ['It is read as', '读取结果'],
  use: ['Use these', '确定'],
})

/** A template has no value until the task runs. */
function fixed(key: string): string | undefined {
  const text = [props.values[key] ?? []].flat().join('\n')
  return text && !text.includes('{{') ? text : undefined
}

const path = String(props.values.path)
const given = { sheet: fixed('sheet'), header_row: Number(fixed('header_row')) || undefined }
const picked = ref(given)
const options = Object.fromEntries(Object.keys(props.values).map((key) => [key, fixed(key)]))
const preview = useLoad(
  () => api.get('/files/preview', { params: { query: { ...options, path, table: true, ...picked.value } } }),
  { on: picked },
)
const layout = computed(() => preview.data?.layout)
const header = computed(() => picked.value.header_row ?? layout.value?.header_row)
const width = computed(() => Math.max(0, ...(layout.value?.lines ?? []).map(({ cells }) => cells.length)))

function use() {
  const { sheet, header_row } = picked.value
  let { values } = props
  // The step takes no guess among several sheets, so the one that was looked at is named.
  const isOpen = values.sheet == null && (layout.value?.sheets.length ?? 0) > 1
  if (sheet !== given.sheet || isOpen) values = withKey(values, 'sheet', layout.value?.sheet)
  if (header_row !== given.header_row) values = withKey(values, 'header_row', header_row)
  emit('pick', values)
  emit('close')
}
</script>

<template>
  <CardDialog :title="path" :width="980" @close="$emit('close')">
    <div class="stack">
      <LoadState v-slot="{ data }" :load="preview">
        <TablePreview
          :preview="{ ...data, text: null }"
          :name="path"
          max-height="24vh"
          @sheet="picked = { sheet: $event, header_row: undefined }"
        >
          <template v-if="layout?.lines.length">
            <div class="row">
              <h3 class="grow">{{ t.header }}</h3>
              <NButton
                v-if="picked.header_row"
                text
                size="small"
                type="primary"
                @click="picked = { ...picked, header_row: undefined }"
              >
                {{ t.detect }}
              </NButton>
            </div>
            <div class="lines">
              <table>
                <tbody>
                  <tr
                    v-for="{ number, cells } in layout.lines"
                    :key="number"
                    :class="{ header: number === header, faint: number < (header ?? 0) }"
                    @click="picked = { ...picked, header_row: number }"
                  >
                    <th>
                      <label class="row">
                        <input
                          type="radio"
                          name="header"
                          :checked="number === header"
                          :aria-label="`${t.row} ${number}`"
                        />
                        {{ number }}
                      </label>
                    </th>
                    <td v-for="column in width" :key="column" class="clip">{{ cells[column - 1] }}</td>
                  </tr>
                </tbody>
              </table>
            </div>
            <h3>{{ t.result }}</h3>
          </template>
        </TablePreview>
      </LoadState>
      <div class="row">
        <span class="grow" />
        <NButton @click="$emit('close')">{{ words.cancel }}</NButton>
        <NButton type="primary" :disabled="preview.isLoading || !layout" @click="use">{{ t.use }}</NButton>
      </div>
    </div>
  </CardDialog>
</template>

<style scoped>
.lines {
  max-height: 24vh;
  overflow: auto;
  border: 1px solid var(--line);
  border-radius: 6px;
}
table {
  min-width: 100%;
  border-collapse: collapse;
  font-size: 13px;
}
tr,
label {
  cursor: pointer;
}
tr + tr {
  border-top: 1px solid var(--line);
}
tr:hover {
  background: var(--page);
}
tr.header {
  background: color-mix(in srgb, var(--accent) 12%, transparent);
  font-weight: 600;
}
th,
td {
  max-width: 220px;
  padding: 4px 10px;
}
th {
  width: 1%;
  color: var(--muted);
  font-weight: 400;
  white-space: nowrap;
}
input {
  margin: 0;
  accent-color: var(--accent);
}
</style>

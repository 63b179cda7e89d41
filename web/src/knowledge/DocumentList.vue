<script setup lang="ts">
import { FileUp, Pencil, RotateCw, SearchX, Trash2 } from '@lucide/vue'
import { refDebounced } from '@vueuse/core'
import { NCheckbox } from 'naive-ui'
import { computed, ref, watch } from 'vue'
import { api } from '@/api'
import { canEdit } from '@/api/space'
import EmptyState from '@/common/EmptyState.vue'
import { useFeedback } from '@/common/feedback'
import { formatBytes, formatCount, formatTime } from '@/common/format'
import FormDialog from '@/common/FormDialog.vue'
import IconButton from '@/common/IconButton.vue'
import { usePages } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import SearchBox from '@/common/SearchBox.vue'
import TextField from '@/common/TextField.vue'
import ListTable from '@/configuration/ListTable.vue'
import { shared } from '@/configuration/words'
import { texts } from '@/language'
import { translate } from '@/language/server'
import { words } from '@/language/words'
import DocumentState from './DocumentState.vue'
import type { Collection, Document } from './knowledge'

const props = defineProps<{ collection: Collection }>()
const emit = defineEmits<{ changed: [] }>()

const t = texts({
  filter: ['Filter by name', '按名称筛选'],
  onlyFailed: ['Only those that failed', '只看失败的'],
  passages: ['Passages', '段落'],
  size: ['Size', '大小'],
  added: ['Added', '添加时间'],
  rename: ['Rename', '重命名'],
  none: ['Drop files here', '把文件拖到这里'],
  noneHint: [
    'Text, Markdown, HTML, PDF, Word (.docx), Excel and CSV, up to 64 MB each. A scanned PDF has no text to read.',
    '支持文本、Markdown、HTML、PDF、Word（.docx）、Excel 和 CSV，单个不超过 64 MB。扫描件 PDF 没有可读取的文字。',
  ],
  loss: ['It can no longer be searched, and cannot be brought back.', '删除后将检索不到它，且无法恢复。'],
})

const { attempt, confirm } = useFeedback()
const { id } = props.collection
const [typed, onlyFailed] = [ref(''), ref(false)]
const search = refDebounced(typed, 200)
const query = computed(() => ({ search: search.value, failed: onlyFailed.value }))
const documents = usePages(
  (paging) => api.get('/knowledge/{id}/documents', { params: { path: { id }, query: { ...paging, ...query.value } } }),
  { on: query },
)
defineExpose({ reload: documents.reload })

// The collection is read again and again, and tells when there is something new to show.
const isAtWork = ({ status }: Document) => status !== 'ready' && status !== 'failed'
watch(
  () => props.collection,
  (now, before) => {
    const hasMoved = (['documents', 'pending', 'embedded', 'keyword_only'] as const).some(
      (key) => now[key] !== before[key],
    )
    if (hasMoved || documents.error || documents.data?.items.some(isAtWork)) void documents.reload()
  },
)

const at = (document: string) => ({ params: { path: { id, document } } })
const renamed = ref<{ id: string; name: string }>()

async function rename() {
  const { id, name } = renamed.value!
  await api.patch('/knowledge/{id}/documents/{document}', { ...at(id), body: { name } })
  emit('changed')
}

async function retry({ id }: Document) {
  await attempt(() => api.post('/knowledge/{id}/documents/{document}/retry', at(id)))
  emit('changed')
}

async function remove({ id, name }: Document) {
  if (!(await confirm(shared.deleteTitle(name), t.loss, words.delete))) return
  await attempt(() => api.delete('/knowledge/{id}/documents/{document}', at(id)), shared.deleted)
  emit('changed')
}
</script>

<template>
  <div v-if="collection.documents > 10 || typed || onlyFailed" class="row wrap">
    <SearchBox v-model="typed" style="flex: 0 1 230px" :label="t.filter" />
    <NCheckbox v-if="collection.failed || onlyFailed" v-model:checked="onlyFailed">{{ t.onlyFailed }}</NCheckbox>
  </div>
  <LoadState :load="documents">
    <template #empty>
      <EmptyState v-if="search || onlyFailed" class="card" :icon="SearchX" :title="shared.noMatch" />
      <EmptyState v-else class="card" :icon="FileUp" :title="t.none" :hint="t.noneHint" />
    </template>
    <template #default="{ data }">
      <ListTable :headings="[words.name, shared.state, t.passages, t.size, t.added]" :has-actions="canEdit">
        <tr v-for="one in data.items" :key="one.id">
          <td class="name">
            <RouterLink v-if="one.passages" :to="{ query: { q: $route.query.q, document: one.id } }">{{
              one.name
            }}</RouterLink>
            <span v-else>{{ one.name }}</span>
            <p v-if="one.error" class="small bad">{{ translate(one.error) }}</p>
            <p v-for="warning in one.warnings" :key="warning" class="small warning">{{ translate(warning) }}</p>
          </td>
          <td><DocumentState :of="one" /></td>
          <td class="whole">{{ one.passages ? formatCount(one.passages) : '' }}</td>
          <td class="whole muted">{{ formatBytes(one.bytes) }}</td>
          <td class="whole muted">{{ formatTime(one.created_at) }}</td>
          <td v-if="canEdit" class="actions">
            <IconButton v-if="one.error" :icon="RotateCw" :label="words.retry" @click="retry(one)" />
            <IconButton :icon="Pencil" :label="t.rename" @click="renamed = { id: one.id, name: one.name }" />
            <IconButton :icon="Trash2" :label="words.delete" @click="remove(one)" />
          </td>
        </tr>
      </ListTable>
    </template>
  </LoadState>
  <FormDialog v-if="renamed" :title="t.rename" :send="rename" @close="renamed = undefined">
    <TextField v-model="renamed.name" :label="words.name" field="name" />
  </FormDialog>
</template>

<style scoped>
.name {
  min-width: 200px;
}
.warning {
  color: var(--warn);
}
</style>

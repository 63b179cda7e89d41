<script setup lang="ts">
import { FileQuestion } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { api } from '@/api'
import type { Schemas } from '@/api/types'
import CardDialog from '@/common/CardDialog.vue'
import EmptyState from '@/common/EmptyState.vue'
import { formatBytes } from '@/common/format'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import TablePreview from './TablePreview.vue'

const props = defineProps<{ entry: Schemas['FileEntry'] }>()
defineEmits<{ download: []; close: [] }>()

const t = texts({
  notText: ['This kind of file cannot be previewed', '这种文件无法预览'],
  notTextHint: ['Download it to open it on your computer.', '请下载后在电脑上打开。'],
  truncated: ['Only the beginning is shown.', '仅显示开头部分。'],
  download: ['Download the file', '下载文件'],
})

const sheet = ref<string>()
const preview = useLoad(
  () => api.get('/files/preview', { params: { query: { path: props.entry.path, sheet: sheet.value } } }),
  { on: sheet },
)
</script>

<template>
  <CardDialog :title="entry.name" :width="980" @close="$emit('close')">
    <div class="stack">
      <LoadState v-slot="{ data }" :load="preview">
        <EmptyState
          v-if="data.text === null && !data.layout"
          :icon="FileQuestion"
          :title="t.notText"
          :hint="t.notTextHint"
        />
        <TablePreview v-else :preview="data" :name="entry.name" max-height="56vh" @sheet="sheet = $event" />
      </LoadState>
      <div class="row">
        <span class="grow small muted">
          {{ formatBytes(entry.size ?? 0) }}
          <template v-if="preview.data?.truncated"> · {{ t.truncated }}</template>
        </span>
        <NButton @click="$emit('close')">{{ words.close }}</NButton>
        <NButton type="primary" @click="$emit('download')">{{ t.download }}</NButton>
      </div>
    </div>
  </CardDialog>
</template>

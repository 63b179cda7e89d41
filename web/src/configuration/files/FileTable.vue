<script setup lang="ts">
import { Download, File, FilePenLine, FileSpreadsheet, FileText, Folder, Trash2 } from '@lucide/vue'
import { canEdit } from '@/api/space'
import type { Schemas } from '@/api/types'
import { formatBytes, formatTime } from '@/common/format'
import IconButton from '@/common/IconButton.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import ListTable from '../ListTable.vue'
import { folderOf } from './paths'
import { fileWords } from './words'

type Entry = Schemas['FileEntry']

/** An entry that is not directly in `folder`, as a search finds, says where it is. */
defineProps<{ entries: Entry[]; folder: string }>()
defineEmits<{ open: [entry: Entry]; download: [entry: Entry]; move: [entry: Entry]; delete: [entry: Entry] }>()

const t = texts({ size: ['Size', '大小'], modified: ['Modified', '修改时间'] })

function iconOf({ kind, name }: Entry) {
  if (kind === 'folder') return Folder
  return /\.(csv|tsv|xlsx?)$/i.test(name) ? FileSpreadsheet : /\.(md|txt|json|log)$/i.test(name) ? FileText : File
}
</script>

<template>
  <ListTable :headings="[words.name, t.size, t.modified]" has-actions>
    <tr v-for="entry in entries" :key="entry.path">
      <td class="name">
        <button class="plain row" @click="$emit('open', entry)">
          <component :is="iconOf(entry)" :size="17" :class="entry.kind === 'folder' ? 'folder' : 'muted'" />
          <span>{{ entry.name }}</span>
        </button>
        <p v-if="folderOf(entry.path) !== folder" class="small muted">{{ folderOf(entry.path) }}</p>
      </td>
      <td class="whole muted">{{ entry.size === null ? '–' : formatBytes(entry.size) }}</td>
      <td class="whole muted">{{ formatTime(entry.modified_at).slice(0, -3) }}</td>
      <td class="actions">
        <IconButton
          v-if="entry.kind === 'file'"
          :icon="Download"
          :label="words.download"
          @click="$emit('download', entry)"
        />
        <IconButton v-if="canEdit" :icon="FilePenLine" :label="fileWords.move" @click="$emit('move', entry)" />
        <IconButton v-if="canEdit" :icon="Trash2" :label="words.delete" @click="$emit('delete', entry)" />
      </td>
    </tr>
  </ListTable>
</template>

<style scoped>
.name {
  width: 60%;
}
.name button:hover {
  color: var(--accent);
}
.name p {
  padding-left: 25px;
}
.folder {
  color: var(--accent);
  fill: var(--accent-soft);
}
</style>

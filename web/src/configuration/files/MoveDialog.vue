<script setup lang="ts">
import { CornerLeftUp, Folder } from '@lucide/vue'
import { ref } from 'vue'
import { api } from '@/api'
import type { Schemas } from '@/api/types'
import FormDialog from '@/common/FormDialog.vue'
import FormField from '@/common/FormField.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import { refusal } from '@/api/refusal'
import FolderTrail from './FolderTrail.vue'
import { folderOf, join } from './paths'
import { fileWords } from './words'

const props = defineProps<{ entry: Schemas['FileEntry'] }>()
const emit = defineEmits<{ changed: [] }>()

const t = texts({
  folder: ['Folder', '所在文件夹'],
  up: ['Up one level', '返回上一级'],
  none: ['There are no folders in this one.', '这里没有子文件夹。'],
  effect: [
    'Steps that use the old name or place must be changed too.',
    '如有步骤用到原来的名称或位置，也需要相应修改。',
  ],
})

const name = ref(props.entry.name)
const folder = ref(folderOf(props.entry.path))

// Folders are listed first, so one page holds them.
const folders = useLoad(
  async () => {
    const { items } = await api.get('/files', { params: { query: { folder: folder.value, limit: 500 } } })
    return items.filter(({ kind, path }) => kind === 'folder' && path !== props.entry.path)
  },
  { on: folder },
)

async function move() {
  if (!name.value.trim()) throw refusal({ field: 'to', message: fileWords.noName })
  const [from, to] = [props.entry.path, join(folder.value, name.value.trim())]
  if (from !== to) await api.post('/files/move', { body: { from, to } })
  emit('changed')
}
</script>

<template>
  <FormDialog :title="fileWords.move" :send="move" :field-of="{ file_exists: 'to' }">
    <TextField v-model="name" :label="words.name" field="to" />
    <FormField :label="t.folder" :help="t.effect">
      <FolderTrail :folder="folder" @open="folder = $event" />
      <div class="folders">
        <button v-if="folder" type="button" class="plain row muted" @click="folder = folderOf(folder)">
          <CornerLeftUp :size="16" /> {{ t.up }}
        </button>
        <LoadState v-slot="{ data }" :load="folders">
          <button v-for="each in data" :key="each.path" type="button" class="plain row" @click="folder = each.path">
            <Folder :size="16" class="muted" /> <span class="clip">{{ each.name }}</span>
          </button>
          <p v-if="!data.length" class="small muted">{{ t.none }}</p>
        </LoadState>
      </div>
    </FormField>
  </FormDialog>
</template>

<style scoped>
.folders {
  height: 180px;
  padding: 4px;
  overflow: auto;
  border: 1px solid var(--line);
  border-radius: 6px;
}
button,
p {
  width: 100%;
  padding: 4px 8px;
  border-radius: 4px;
}
button:hover {
  background: var(--accent-soft);
}
</style>

<script setup lang="ts">
import { FolderOpen, FolderPlus, SearchX, Upload } from '@lucide/vue'
import { refDebounced, useFileDialog } from '@vueuse/core'
import { NAlert, NButton } from 'naive-ui'
import { computed, ref, shallowRef } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { api } from '@/api'
import { canEdit } from '@/api/space'
import type { Schemas } from '@/api/types'
import EmptyState from '@/common/EmptyState.vue'
import { useFeedback } from '@/common/feedback'
import { usePages } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import SearchBox from '@/common/SearchBox.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import { downloadFromServer } from '../download'
import { useSearch } from '../search'
import { shared } from '../words'
import DropPage from './DropPage.vue'
import FileTable from './FileTable.vue'
import FolderDialog from './FolderDialog.vue'
import FolderTrail from './FolderTrail.vue'
import MoveDialog from './MoveDialog.vue'
import PreviewDialog from './PreviewDialog.vue'
import UploadList from './UploadList.vue'
import { isUnfinished, useUploads } from './uploads'
import { fileWords } from './words'

type Entry = Schemas['FileEntry']

const t = texts({
  search: ['Search this folder', '在此文件夹中搜索'],
  upload: ['Upload files', '上传文件'],
  drop: ['Drop to upload to this folder', '松开即可上传到此文件夹'],
  empty: ['This folder is empty', '此文件夹是空的'],
  emptyHint: [
    'Drop files here to upload them. Your tasks can read them, and the files that they write appear here too.',
    '把文件拖到这里即可上传。任务可以读取这些文件，任务生成的文件也会出现在这里。',
  ],
  truncated: [
    'There are too many files to look through them all. Try a smaller folder.',
    '文件太多，未能全部列出，请进入子文件夹再试。',
  ],
  fileLoss: ['It cannot be brought back, and steps that read it will fail.', '删除后无法恢复，读取它的步骤将会失败。'],
  folderLoss: [
    'Everything in this folder is deleted with it, and cannot be brought back.',
    '文件夹内的所有内容将一并删除，且无法恢复。',
  ],
})

const [route, router] = [useRoute(), useRouter()]
const { attempt, confirm } = useFeedback()
const folder = computed(() => String(route.query.folder ?? ''))
const search = useSearch()
const settled = refDebounced(search, 200)
const sought = computed(() => search.value && settled.value)
const isTruncated = ref(false)
const files = usePages(
  async (paging) => {
    const list = await api.get('/files', { params: { query: { ...paging, folder: folder.value, q: sought.value } } })
    isTruncated.value = list.truncated
    return list
  },
  { on: () => [folder.value, sought.value] },
  200,
)

const isAddingFolder = ref(false)
const [previewed, moving] = [shallowRef<Entry>(), shallowRef<Entry>()]

const openFolder = (path: string) => router.push({ query: { folder: path || undefined } })
const open = (entry: Entry) => (entry.kind === 'folder' ? openFolder(entry.path) : (previewed.value = entry))
const download = ({ path }: Entry) => attempt(() => downloadFromServer('/files/content', { path }))

async function remove({ path, name, kind }: Entry) {
  if (!(await confirm(shared.deleteTitle(name), kind === 'folder' ? t.folderLoss : t.fileLoss, words.delete))) return
  await attempt(() => api.delete('/files', { params: { query: { path } } }), shared.deleted)
  await files.reload()
}

const { uploads, add, isBusy } = useUploads(files.reload)

const picker = useFileDialog({ reset: true })
picker.onChange((picked) => add(picked ?? [], folder.value))
</script>

<template>
  <DropPage :hint="t.drop" :is-busy="isBusy" @dropped="add($event, folder)">
    <div class="row wrap">
      <FolderTrail class="trail" :folder="folder" @open="openFolder" />
      <SearchBox v-model="search" style="flex: 0 1 230px" :label="t.search" />
      <NButton v-if="canEdit" @click="isAddingFolder = true">
        <template #icon><FolderPlus :size="16" /></template>
        {{ fileWords.newFolder }}
      </NButton>
      <NButton v-if="canEdit" type="primary" @click="picker.open()">
        <template #icon><Upload :size="16" /></template>
        {{ t.upload }}
      </NButton>
    </div>
    <NAlert v-if="isTruncated" type="warning">{{ t.truncated }}</NAlert>
    <UploadList v-if="uploads.length" :uploads="uploads" @clear="uploads = uploads.filter(isUnfinished)" />
    <LoadState :load="files">
      <template #empty>
        <EmptyState v-if="sought" class="card" :icon="SearchX" :title="shared.noMatch" />
        <EmptyState v-else class="card" :icon="FolderOpen" :title="t.empty" :hint="t.emptyHint" />
      </template>
      <template #default="{ data }">
        <FileTable
          :entries="data.items"
          :folder="folder"
          @open="open"
          @download="download"
          @move="moving = $event"
          @delete="remove"
        />
      </template>
    </LoadState>

    <FolderDialog v-if="isAddingFolder" :folder="folder" @changed="files.reload" @close="isAddingFolder = false" />
    <MoveDialog v-if="moving" :entry="moving" @changed="files.reload" @close="moving = undefined" />
    <PreviewDialog v-if="previewed" :entry="previewed" @download="download(previewed)" @close="previewed = undefined" />
  </DropPage>
</template>

<style scoped>
.trail {
  flex: 1 1 120px;
}
</style>

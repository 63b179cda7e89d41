<script setup lang="ts">
import { ArrowLeft, ClipboardPaste, Pencil, RefreshCw, Trash2, Upload } from '@lucide/vue'
import { useFileDialog, useThrottleFn } from '@vueuse/core'
import { NAlert, NButton } from 'naive-ui'
import { ref, useTemplateRef } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { api } from '@/api'
import { canEdit } from '@/api/space'
import { useFeedback } from '@/common/feedback'
import IconButton from '@/common/IconButton.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import DropPage from '@/configuration/files/DropPage.vue'
import UploadList from '@/configuration/files/UploadList.vue'
import { isUnfinished } from '@/configuration/files/uploads'
import { shared } from '@/configuration/words'
import { texts } from '@/language'
import { words } from '@/language/words'
import { useAdding } from './adding'
import CollectionDialog from './CollectionDialog.vue'
import CollectionFigures from './CollectionFigures.vue'
import DocumentList from './DocumentList.vue'
import type { Collection } from './knowledge'
import PassagesDialog from './PassagesDialog.vue'
import PasteDialog from './PasteDialog.vue'
import TrySearch from './TrySearch.vue'

const props = defineProps<{ id: string }>()

const t = texts({
  back: ['All collections', '全部知识库'],
  paste: ['Paste text', '粘贴文本'],
  upload: ['Upload files', '上传文件'],
  drop: ['Drop to add to this collection', '松开即可加入此知识库'],
  rebuild: ['Rebuild', '重建'],
  rebuildTitle: ['Rebuild the collection?', '重建知识库？'],
  rebuilding: [
    'Every document is cut again by the present search settings, and its vectors are made anew. Keywords find it meanwhile.',
    '所有文档将按当前的检索设置重新分段，并重新生成向量。期间仍可按关键词检索。',
  ],
  loss: [
    'Its documents are deleted with it, and the steps that name it will fail.',
    '其中的文档将一并删除，用到它的步骤将会失败。',
  ],
  namesakes: (names: string[]) => [
    `Older documents have these names too, and all are searched: ${names.join(', ')}`,
    `以下名称已有旧文档，目前新旧都会被检索：${names.join('、')}`,
  ],
  replace: ['Replace the older', '替换旧文档'],
  keep: ['Keep both', '都保留'],
})

const [route, router, { attempt, confirm }] = [useRoute(), useRouter(), useFeedback()]
const params = { path: { id: props.id } }
const collection = useLoad(() => api.get('/knowledge/{id}', { params }), { every: 1500 })
const documents = useTemplateRef('documents')
const reload = useThrottleFn(() => Promise.all([collection.reload(), documents.value?.reload()]), 500, true)
const [isEditing, isPasting] = [ref(false), ref(false)]

const { uploads, add, isBusy, addText, namesakes, replaceOlder } = useAdding(props.id, reload)
const picker = useFileDialog({ reset: true })
picker.onChange((picked) => addFiles(picked ?? []))

/** Those that arrived are in the list of documents, which knows better how they stand. */
async function addFiles(files: Iterable<File>) {
  await add(files, '')
  uploads.value = uploads.value.filter(({ state }) => state !== 'done')
}

async function rebuild() {
  if (!(await confirm(t.rebuildTitle, t.rebuilding, t.rebuild))) return
  await attempt(() => api.post('/knowledge/{id}/rebuild', { params }))
  await reload()
}

async function remove({ name }: Collection) {
  if (!(await confirm(shared.deleteTitle(name), t.loss, words.delete))) return
  if (await attempt(() => api.delete('/knowledge/{id}', { params }), shared.deleted)) await router.push('/knowledge')
}
</script>

<template>
  <DropPage :hint="t.drop" :is-busy="isBusy" @dropped="addFiles">
    <LoadState v-slot="{ data }" :load="collection">
      <div class="row wrap">
        <IconButton :icon="ArrowLeft" :label="t.back" @click="router.push('/knowledge')" />
        <div class="heading">
          <h2 class="clip">{{ data.name }}</h2>
          <CollectionFigures :of="data" />
        </div>
        <div v-if="canEdit" class="row">
          <IconButton :icon="Pencil" :label="words.edit" @click="isEditing = true" />
          <IconButton :icon="RefreshCw" :label="t.rebuild" @click="rebuild" />
          <IconButton :icon="Trash2" :label="words.delete" @click="remove(data)" />
        </div>
        <div v-if="canEdit" class="row">
          <NButton @click="isPasting = true">
            <template #icon><ClipboardPaste :size="16" /></template>
            {{ t.paste }}
          </NButton>
          <NButton type="primary" @click="picker.open()">
            <template #icon><Upload :size="16" /></template>
            {{ t.upload }}
          </NButton>
        </div>
      </div>
      <p v-if="data.description" class="muted description">{{ data.description }}</p>
      <UploadList v-if="uploads.length" :uploads="uploads" @clear="uploads = uploads.filter(isUnfinished)" />
      <NAlert v-if="namesakes.size" type="info">
        <div class="row wrap">
          <span class="heading description">{{ t.namesakes([...namesakes.keys()]) }}</span>
          <NButton size="small" @click="attempt(replaceOlder)">{{ t.replace }}</NButton>
          <NButton size="small" @click="namesakes.clear()">{{ t.keep }}</NButton>
        </div>
      </NAlert>
      <TrySearch v-if="data.documents" :id="id" :collections="[data]" />
      <DocumentList ref="documents" :collection="data" @changed="reload" />

      <CollectionDialog v-if="isEditing" :collection="data" @saved="reload" @close="isEditing = false" />
      <PasteDialog v-if="isPasting" :add="addText" @close="isPasting = false" />
      <PassagesDialog
        v-if="route.query.document"
        :id="id"
        :key="route.fullPath"
        :document="String(route.query.document)"
        :position="Number(route.query.passage ?? -1)"
        @close="router.replace({ query: { q: route.query.q } })"
      />
    </LoadState>
  </DropPage>
</template>

<style scoped>
.heading {
  flex: 1 1 200px;
  min-width: 0;
}
h2 {
  font-size: 16px;
}
.description {
  overflow-wrap: anywhere;
}
</style>

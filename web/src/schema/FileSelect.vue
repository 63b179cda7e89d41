<!-- One of the space's files, or the typed path of one that an earlier step will write. -->
<script setup lang="ts">
import { api, everything } from '@/api'
import { useLoad } from '@/common/load'
import UploadButton from '@/configuration/files/UploadButton.vue'
import { texts } from '@/language'
import LoadedSelect from './LoadedSelect.vue'

defineProps<{ id: string }>()
const path = defineModel<string | null>()

const t = texts({
  choose: ['Choose a file', '选择文件'],
  none: ['There are no files yet. Upload one.', '还没有文件，请先上传。'],
})

const load = useLoad(async () => {
  const files = await everything((paging) => api.get('/files', { params: { query: { ...paging, recursive: true } } }))
  return files.map(({ path }) => ({ value: path, label: path }))
})
</script>

<template>
  <LoadedSelect :id="id" v-model="path" :load="load" :none="t.none" :placeholder="t.choose" tag>
    <UploadButton @uploaded="path = $event" />
  </LoadedSelect>
</template>

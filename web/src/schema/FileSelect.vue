<!-- One of the space's files, or the typed path of one that an earlier step will write. -->
<script setup lang="ts">
import { NInput } from 'naive-ui'
import { computed } from 'vue'
import { api, everything } from '@/api'
import { useLoad } from '@/common/load'
import UploadButton from '@/configuration/files/UploadButton.vue'
import { texts } from '@/language'
import LoadedSelect from './LoadedSelect.vue'
import { useFormValues } from './tables'

/** `elsewhere` is the property that may name a connection, whose files are not listed here. */
const props = defineProps<{ id: string; elsewhere?: string; placeholder?: string }>()
const path = defineModel<string | null>()

const t = texts({
  choose: ['Choose a file', '选择文件'],
  none: ['There are no files yet. Upload one.', '还没有文件，请先上传。'],
})

const valueOf = useFormValues()
const isElsewhere = computed(() => !!props.elsewhere && !!valueOf(props.elsewhere))
const load = useLoad(async () => {
  const files = await everything((paging) => api.get('/files', { params: { query: { ...paging, recursive: true } } }))
  return files.map(({ path }) => ({ value: path, label: path }))
})
</script>

<template>
  <NInput v-if="isElsewhere" v-model:value="path" :placeholder="placeholder ?? ''" :input-props="{ id }" />
  <LoadedSelect
    v-else
    :id="id"
    v-model="path"
    class="file-select"
    :load="load"
    :none="t.none"
    :placeholder="t.choose"
    tag
  >
    <UploadButton @uploaded="path = $event" />
  </LoadedSelect>
</template>

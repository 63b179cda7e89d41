<!-- The file that stands in for a newly arrived one: a watched file of the space, or a typed path. -->
<script setup lang="ts">
import { computed } from 'vue'
import { isRecord } from '@/api/json'
import { useLoad } from '@/common/load'
import { texts } from '@/language'
import LoadedSelect from '@/schema/LoadedSelect.vue'
import { watchedFiles, type Arrival, type FileWatch } from './arrivals'

const props = defineProps<{ id: string; watches: FileWatch[] }>()
const file = defineModel<unknown>()

const t = texts({
  choose: ['Choose a file, or type its path', '选择文件，或输入路径'],
  none: ['Type the file’s path', '请直接输入文件路径'],
})

const load = useLoad(async () =>
  (await watchedFiles(props.watches)).map((file) => ({ value: file.path, label: file.path, file })),
)

function fileAt(path: string): Arrival {
  const typed = { path, name: path.replace(/.*\//, ''), size: 0, modified_at: new Date().toISOString() }
  return load.data?.find(({ value }) => value === path)?.file ?? typed
}

const path = computed({
  get: () => (isRecord(file.value) ? String(file.value.path ?? '') : null),
  set: (path) => (file.value = path ? fileAt(path) : null),
})
</script>

<template>
  <LoadedSelect :id="id" v-model="path" tag :load="load" :none="t.none" :placeholder="t.choose" />
</template>

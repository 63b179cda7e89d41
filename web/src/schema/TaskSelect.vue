<script setup lang="ts">
import { api, everything } from '@/api'
import { useLoad } from '@/common/load'
import { texts } from '@/language'
import LoadedSelect from './LoadedSelect.vue'

defineProps<{ id: string }>()
const task = defineModel<string | null>()

const t = texts({
  choose: ['Choose a task', '选择任务'],
  none: ['There are no tasks yet', '还没有任务'],
})

const load = useLoad(async () => {
  const all = await everything((query) => api.get('/tasks', { params: { query } }))
  return all.map(({ id, name }) => ({ value: id, label: name ?? id }))
})
</script>

<template>
  <LoadedSelect :id="id" v-model="task" :load="load" :none="t.none" :placeholder="t.choose" />
</template>

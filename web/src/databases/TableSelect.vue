<script setup lang="ts">
import { useLoad } from '@/common/load'
import { texts } from '@/language'
import LoadedSelect from '@/schema/LoadedSelect.vue'
import { useFormValues } from '@/schema/tables'
import { loadTables } from './tables'

defineProps<{ id: string }>()
const table = defineModel<string | null>()

const t = texts({
  choose: ['Choose or type', '选择或输入表名'],
  none: ['Choose a database that has tables', '请先选择一个有数据表的数据库'],
})

const valueOf = useFormValues()
const load = useLoad(async () => {
  const { items } = await loadTables(valueOf('connection'))
  return items.map(({ name, comment }) => ({ value: name, label: comment ? `${name} · ${comment}` : name }))
})
</script>

<template>
  <LoadedSelect :id="id" v-model="table" tag :load="load" :none="t.none" :placeholder="t.choose" />
</template>

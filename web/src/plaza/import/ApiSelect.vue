<script setup lang="ts">
import { api } from '@/api'
import { useLoad } from '@/common/load'
import { texts } from '@/language'
import LoadedSelect from '@/schema/LoadedSelect.vue'

defineProps<{ id: string }>()
const value = defineModel<string | null>()

const t = texts({ none: ['Import an API on the Connections page first', '请先在“连接”页面导入 API'] })
const load = useLoad(async () => (await api.get('/apis')).items.map(({ name }) => ({ value: name, label: name })))
</script>

<template>
  <LoadedSelect :id="id" v-model="value" :load="load" :none="t.none" />
</template>

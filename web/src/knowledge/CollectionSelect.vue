<script setup lang="ts">
import { useLoad } from '@/common/load'
import { texts } from '@/language'
import LoadedSelect from '@/schema/LoadedSelect.vue'
import { loadCollections } from './knowledge'

defineProps<{ id: string }>()
const value = defineModel<string | null>()

const t = texts({ none: ['Make a collection on the Knowledge page first', '请先在“知识库”页面新建知识库'] })
const load = useLoad(async () => (await loadCollections()).map(({ name }) => ({ value: name, label: name })))
</script>

<template>
  <LoadedSelect :id="id" v-model="value" :load="load" :none="t.none" />
</template>

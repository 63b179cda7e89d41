<!-- Beside a step's SQL. While that is empty, it offers to write a query. -->
<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { texts } from '@/language'
import { useFormValues } from '@/schema/tables'
import TableBrowser from './TableBrowser.vue'

const sql = defineModel<unknown>()

const t = texts({
  browse: ['Browse tables', '浏览数据表'],
  write: ['Write the query', '生成查询语句'],
})

const valueOf = useFormValues()
const connection = computed(() => valueOf('connection'))
const isOpen = ref(false)

function use(query: string) {
  sql.value = query
  isOpen.value = false
}
</script>

<template>
  <template v-if="typeof connection === 'string'">
    <NButton text size="tiny" type="primary" aria-haspopup="dialog" @click="isOpen = true">{{ t.browse }}</NButton>
    <TableBrowser
      v-if="isOpen"
      :connection="connection"
      :action="sql ? undefined : t.write"
      @query="use"
      @close="isOpen = false"
    />
  </template>
</template>

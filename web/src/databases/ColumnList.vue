<script setup lang="ts">
import { NCheckbox, NCheckboxGroup, NTable } from 'naive-ui'
import { api } from '@/api'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'

/** `connection` is its id. */
const props = defineProps<{ connection: string; table: string; canTick: boolean }>()
/** As they are written in SQL. */
const ticked = defineModel<string[]>({ required: true })

const t = texts({
  column: ['Column', '列名'],
  type: ['Type', '类型'],
  notes: ['Notes', '说明'],
  key: ['Key', '主键'],
  required: ['Required', '必填'],
})

const load = useLoad(() =>
  api.get('/connections/{id}/columns', { params: { path: { id: props.connection }, query: { table: props.table } } }),
)
</script>

<template>
  <NCheckboxGroup v-model:value="ticked" class="columns">
    <LoadState v-slot="{ data }" :load="load">
      <NTable size="small" :bordered="false">
        <thead>
          <tr>
            <th>{{ t.column }}</th>
            <th>{{ t.type }}</th>
            <th>{{ t.notes }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="column in data.items" :key="column.name">
            <td>
              <NCheckbox v-if="canTick" :value="column.quoted" :label="column.name" />
              <template v-else>{{ column.name }}</template>
            </td>
            <td class="mono muted">{{ column.type }}</td>
            <td>
              <ToneTag v-if="column.is_key" tone="accent">{{ t.key }}</ToneTag>
              <ToneTag v-else-if="column.is_required" tone="idle">{{ t.required }}</ToneTag>
              {{ column.comment }}
            </td>
          </tr>
        </tbody>
      </NTable>
    </LoadState>
  </NCheckboxGroup>
</template>

<style scoped>
.columns {
  overflow: auto;
}
</style>

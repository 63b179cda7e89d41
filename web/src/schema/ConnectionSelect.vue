<script setup lang="ts">
import { Plus } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { defineAsyncComponent, ref } from 'vue'
import { api, everything } from '@/api'
import { canManage } from '@/api/space'
import type { Schemas } from '@/api/types'
import { useLoad } from '@/common/load'
import { texts } from '@/language'
import { provideScope } from '@/steps/values/scope'
import LoadedSelect from './LoadedSelect.vue'

// Loaded late, since it holds a SchemaForm itself.
const ConnectionDialog = defineAsyncComponent(() => import('@/configuration/connections/ConnectionDialog.vue'))

const props = defineProps<{ id: string; kind?: string | string[]; placeholder?: string }>()
const name = defineModel<string | null>()

const t = texts({
  choose: ['Choose a connection', '选择连接'],
  own: ['Your space’s files', '本空间的文件'],
  none: ['There is no connection of this kind yet', '还没有这类连接'],
  add: ['New', '新建'],
  addOne: ['New connection', '新建连接'],
})

// A connection's own fields take no picked values.
provideScope(undefined)

const isAdding = ref(false)
const load = useLoad(async () => {
  const all = await everything((query) => api.get('/connections', { params: { query } }))
  return all
    .filter(({ kind }) => [props.kind ?? kind].flat().includes(kind))
    .map(({ name }) => ({ value: name, label: name }))
})

function use(connection: Schemas['Connection']) {
  name.value = connection.name
  void load.reload()
}
</script>

<template>
  <LoadedSelect
    :id="id"
    v-model="name"
    :load="load"
    :none="t.none"
    :placeholder="placeholder ?? ([kind].flat().includes('folder') ? t.own : t.choose)"
  >
    <NButton v-if="canManage" :aria-label="t.addOne" @click="isAdding = true">
      <template #icon><Plus :size="15" /></template>
      {{ t.add }}
    </NButton>
    <ConnectionDialog v-if="isAdding" :kind="kind" @saved="use" @close="isAdding = false" />
  </LoadedSelect>
</template>

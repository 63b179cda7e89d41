<!-- A database's tables and their columns. With an `action`, a table and some of its columns can be chosen. -->
<script setup lang="ts">
import { Database, Eye, Table } from '@lucide/vue'
import { NButton, NVirtualList } from 'naive-ui'
import { computed, ref, shallowRef } from 'vue'
import type { Schemas } from '@/api/types'
import CardDialog from '@/common/CardDialog.vue'
import EmptyState from '@/common/EmptyState.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import SearchBox from '@/common/SearchBox.vue'
import { matches } from '@/configuration/search'
import { texts } from '@/language'
import { words } from '@/language/words'
import ColumnList from './ColumnList.vue'
import { loadTables, selectFrom } from './tables'

/** `connection` is its name. */
const props = defineProps<{ connection: string; action?: string }>()
const emit = defineEmits<{ query: [sql: string]; close: [] }>()

const t = texts({
  title: (name: string) => [`Tables of “${name}”`, `“${name}”的数据表`],
  search: ['Search tables', '搜索数据表'],
  none: ['This account sees no tables', '这个账号看不到任何数据表'],
  choose: ['Choose a table to see its columns', '选择一张表，查看它的列'],
})

const load = useLoad(() => loadTables(props.connection))
const search = ref('')
const table = shallowRef<Schemas['DatabaseTable']>()
const ticked = ref<string[]>([])
const shown = computed(() => load.data?.items.filter((one) => matches(search.value, one.name, one.comment ?? '')))

function show(next: Schemas['DatabaseTable']) {
  table.value = next
  ticked.value = []
}
</script>

<template>
  <CardDialog :title="t.title(connection)" :width="860" @close="emit('close')">
    <LoadState :load="load">
      <template #empty><EmptyState :icon="Database" :title="t.none" /></template>
      <template #default="{ data }">
        <div class="browser">
          <div class="tables">
            <SearchBox v-model="search" :label="t.search" />
            <NVirtualList v-slot="{ item }" :items="shown" :item-size="32" key-field="name">
              <button
                type="button"
                class="plain row"
                :aria-pressed="item.name === table?.name"
                :title="item.comment ?? item.name"
                @click="show(item)"
              >
                <component :is="item.is_view ? Eye : Table" :size="14" class="faint" />
                <span class="clip">{{ item.name }}</span>
                <span class="grow clip small muted">{{ item.comment }}</span>
              </button>
            </NVirtualList>
          </div>
          <ColumnList
            v-if="table"
            :key="table.name"
            v-model="ticked"
            :connection="data.id"
            :table="table.name"
            :can-tick="!!action"
          />
          <EmptyState v-else :icon="Table" :title="t.choose" />
        </div>
      </template>
    </LoadState>
    <template #footer>
      <div class="row">
        <span class="grow" />
        <NButton @click="emit('close')">{{ words.close }}</NButton>
        <NButton v-if="action" type="primary" :disabled="!table" @click="emit('query', selectFrom(table!, ticked))">
          {{ action }}
        </NButton>
      </div>
    </template>
  </CardDialog>
</template>

<style scoped>
.browser {
  display: grid;
  grid-template: minmax(0, 1fr) / 260px minmax(0, 1fr);
  gap: 16px;
  height: min(440px, 60vh);
}
.tables {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  gap: 8px;
}
.tables button {
  width: 100%;
  height: 32px;
  padding: 0 8px;
  border-radius: 6px;
}
.tables button:hover,
[aria-pressed='true'] {
  background: var(--accent-soft);
}
</style>

<script setup lang="ts">
import { Plug, SearchX } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, shallowRef, useTemplateRef } from 'vue'
import { api, everything } from '@/api'
import { canEdit, canManage } from '@/api/space'
import EmptyState from '@/common/EmptyState.vue'
import { useFeedback } from '@/common/feedback'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import SearchBox from '@/common/SearchBox.vue'
import { say, texts } from '@/language'
import { words } from '@/language/words'
import AddButton from '../AddButton.vue'
import ApiList from '../apis/ApiList.vue'
import { matches, useSearch } from '../search'
import { shared } from '../words'
import { addressOf, loadKinds, testLabelOf, type Connection } from './connection'
import ConnectionCard from './ConnectionCard.vue'
import ConnectionDialog from './ConnectionDialog.vue'

const t = texts({
  search: ['Search connections', '搜索连接'],
  add: ['Add a connection', '添加连接'],
  importApi: ['Import an API', '导入接口'],
  none: ['No connections yet', '还没有连接'],
  noneHint: [
    'A connection keeps the address and password of a database, a business system or a model, so that tasks can use it by name.',
    '连接用来保存数据库、业务系统或大模型的地址和密码，任务按名称选用即可。',
  ],
  loss: [
    'Steps that use it will fail, and its stored secret is erased.',
    '用到它的步骤将会失败，已保存的凭据也会一并清除。',
  ],
})

const { attempt, confirm, success } = useFeedback()
const search = useSearch()
const apis = useTemplateRef('apis')
const kinds = useLoad(loadKinds)
const connections = useLoad(() => everything((query) => api.get('/connections', { params: { query } })))
const dialog = shallowRef<{ connection?: Connection; secretOnly?: boolean }>()

const kindOf = ({ kind }: Connection) => kinds.data?.find((candidate) => candidate.kind === kind)

function kindTitle(connection: Connection): string {
  const known = kindOf(connection)
  return known ? say(known.title) : ''
}

const shown = computed(() =>
  connections.data?.filter((one) => matches(search.value, one.name, addressOf(one), kindTitle(one))),
)

function showSaved() {
  success(words.saved)
  void connections.reload()
}

async function remove({ id, name }: Connection) {
  if (!(await confirm(shared.deleteTitle(name), t.loss, words.delete))) return
  await attempt(() => api.delete('/connections/{id}', { params: { path: { id } } }), shared.deleted)
  await connections.reload()
}
</script>

<template>
  <div class="page">
    <div class="row wrap">
      <SearchBox v-model="search" style="flex: 0 1 230px" :label="t.search" />
      <span class="grow" />
      <NButton v-if="canEdit" @click="apis?.add()">{{ t.importApi }}</NButton>
      <AddButton v-if="canManage" type="primary" @click="dialog = {}">{{ t.add }}</AddButton>
    </div>
    <LoadState :load="connections">
      <template #empty><EmptyState class="card" :icon="Plug" :title="t.none" :hint="t.noneHint" /></template>
      <template #default>
        <div v-if="shown?.length" class="cards">
          <ConnectionCard
            v-for="connection in shown"
            :key="connection.id"
            :connection="connection"
            :kind-title="kindTitle(connection)"
            :test-label="testLabelOf(kindOf(connection))"
            @edit="dialog = { connection }"
            @change-secret="dialog = { connection, secretOnly: true }"
            @changed="showSaved"
            @delete="remove(connection)"
          />
        </div>
        <EmptyState v-else class="card" :icon="SearchX" :title="shared.noMatch" />
      </template>
    </LoadState>
    <ApiList ref="apis" :connections="connections.data ?? []" :search="search" @changed="connections.reload" />
    <ConnectionDialog v-if="dialog" v-bind="dialog" @saved="showSaved" @close="dialog = undefined" />
  </div>
</template>

<style scoped>
.cards {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(295px, 1fr));
  gap: 14px;
}
</style>

<script setup lang="ts">
import { Download, SearchX } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { api, apiUrl } from '@/api'
import EmptyState from '@/common/EmptyState.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PanelCard from '@/common/PanelCard.vue'
import SearchBox from '@/common/SearchBox.vue'
import { say, texts, type Pair } from '@/language'
import { matches, useSearch } from '../search'
import { shared } from '../words'
import GettingStarted from './GettingStarted.vue'
import { operationsOf, type Document } from './openapi'
import OperationRow from './OperationRow.vue'

const t = texts({
  search: ['Search the API', '搜索接口'],
  download: ['Download the OpenAPI document', '下载 OpenAPI 文档'],
  version: (version: string) => [`Version ${version}`, `版本 ${version}`],
})

/** In the order shown. Any other tag follows, under its own name. */
const TAGS: Record<string, Pair> = {
  tasks: ['Tasks', '任务'],
  runs: ['Runs', '执行'],
  inbox: ['Approvals and notifications', '审批与通知'],
  connections: ['Connections', '连接'],
  hosts: ['Hosts and terminals', '主机与终端'],
  files: ['Files', '文件'],
  monitoring: ['Monitoring', '监控'],
  accounts: ['Accounts', '账号'],
  configuration: ['Configuration', '配置'],
}

// The document does not list itself, so the typed client does not know its path.
const PATH = '/openapi.json'
const reference = useLoad(() => (api.get as (path: string) => Promise<unknown>)(PATH) as Promise<Document>)
const search = useSearch()

const groups = computed(() => {
  const all = reference.data ? operationsOf(reference.data) : []
  const tags = new Set([...Object.keys(TAGS), ...all.map(({ tags }) => tags?.[0])])
  const grouped = [...tags].map((tag = '') => {
    const title = say(TAGS[tag] ?? [tag, tag])
    const own = all.filter(({ tags }) => (tags?.[0] ?? '') === tag)
    return {
      tag,
      title,
      operations: own.filter(({ method, path, summary }) => matches(search.value, title, method, path, summary)),
    }
  })
  return grouped.filter(({ operations }) => operations.length)
})
</script>

<template>
  <div class="page reference">
    <div class="row wrap">
      <SearchBox v-model="search" style="flex: 0 1 230px" :label="t.search" />
      <span class="grow small muted">{{ reference.data && t.version(reference.data.info.version) }}</span>
      <NButton tag="a" :href="apiUrl(PATH)" download="lingshu-openapi.json">
        <template #icon><Download :size="15" /></template>
        {{ t.download }}
      </NButton>
    </div>
    <LoadState v-slot="{ data }" :load="reference">
      <GettingStarted v-if="!search" :schemas="data.components.schemas" />
      <PanelCard v-for="{ tag, title, operations } in groups" :key="tag" :title="title">
        <ul class="plain">
          <OperationRow
            v-for="operation in operations"
            :key="operation.method + operation.path"
            :operation="operation"
            :schemas="data.components.schemas"
          />
        </ul>
      </PanelCard>
      <EmptyState v-if="!groups.length" class="card" :icon="SearchX" :title="shared.noMatch" />
    </LoadState>
  </div>
</template>

<style scoped>
.reference {
  max-width: 1040px;
}
</style>

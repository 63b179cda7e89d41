<script setup lang="ts">
import { RefreshCw, ScrollText } from '@lucide/vue'
import { computed, ref } from 'vue'
import { api } from '@/api'
import EmptyState from '@/common/EmptyState.vue'
import { formatTime } from '@/common/format'
import IconButton from '@/common/IconButton.vue'
import { usePages } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import { texts } from '@/language'
import ChoiceField from '../ChoiceField.vue'
import ListTable from '../ListTable.vue'
import { describeAction, describeDetail } from './actions'

const t = texts({
  server: ['Logins, users and settings', '登录、用户与设置'],
  space: ['My space', '我的空间'],
  refresh: ['Refresh', '刷新'],
  at: ['Time', '时间'],
  who: ['User', '用户'],
  action: ['Action', '操作'],
  detail: ['Details', '详情'],
  address: ['From', '来源地址'],
  none: ['Nothing has been recorded yet', '暂无记录'],
})

const SCOPES = ['server', 'space'] as const
const scopes = computed(() => SCOPES.map((value) => ({ value, label: t[value] })))
const scope = ref<(typeof SCOPES)[number]>('server')
const entries = usePages(
  (paging) => api.get('/audit', { params: { query: { ...paging, server: scope.value === 'server' } } }),
  { on: scope },
)
</script>

<template>
  <div class="stack">
    <div class="row">
      <ChoiceField v-model="scope" class="grow" :choices="scopes" />
      <IconButton :icon="RefreshCw" :label="t.refresh" :loading="entries.isLoading" @click="entries.reload" />
    </div>
    <LoadState :load="entries">
      <template #empty><EmptyState class="card" :icon="ScrollText" :title="t.none" /></template>
      <template #default="{ data }">
        <ListTable :headings="[t.at, t.who, t.action, t.detail, t.address]">
          <tr v-for="entry in data.items" :key="entry.id">
            <td class="time muted">{{ formatTime(entry.at) }}</td>
            <td class="word">{{ entry.username || '–' }}</td>
            <td class="word" :class="{ bad: entry.action === 'login.failed' }">{{ describeAction(entry.action) }}</td>
            <td class="detail muted">{{ describeDetail(entry) }}</td>
            <td class="word muted">{{ entry.address ?? '–' }}</td>
          </tr>
        </ListTable>
      </template>
    </LoadState>
  </div>
</template>

<style scoped>
.time {
  min-width: 8em;
}
.word {
  min-width: 7em;
}
.detail {
  width: 30%;
}
</style>

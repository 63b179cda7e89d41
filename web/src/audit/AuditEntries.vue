<!-- The log with its filters. An export holds what they find. -->
<script setup lang="ts">
import { RefreshCw } from '@lucide/vue'
import { refDebounced } from '@vueuse/core'
import { NButton, NDropdown, NInput, NSelect } from 'naive-ui'
import { computed, ref, useTemplateRef } from 'vue'
import { useRoute } from 'vue-router'
import { api } from '@/api'
import { isAdmin, isAuditor } from '@/api/login'
import type { Schemas } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import { formatTime } from '@/common/format'
import IconButton from '@/common/IconButton.vue'
import { useLoad } from '@/common/load'
import SearchBox from '@/common/SearchBox.vue'
import { downloadFromServer } from '@/configuration/download'
import { texts } from '@/language'
import AuditList from './AuditList.vue'
import { actionChoices } from './groups'
import { auditWords, outcomeNames, type AuditFilter } from './words'

const t = texts({
  everywhere: ['All spaces', '全部空间'],
  here: ['This space', '当前空间'],
  anyAction: ['Any action', '全部操作'],
  outcome: ['Outcome', '结果'],
  anyOutcome: ['Any outcome', '全部结果'],
  search: ['Details, address or id', '详情、地址或 ID'],
  from: ['From this day', '开始日期'],
  to: ['To this day', '结束日期'],
  refresh: ['Refresh', '刷新'],
  export: ['Export', '导出'],
  csv: ['CSV, for Excel', 'CSV（可用 Excel 打开）'],
  jsonl: ['JSON lines, with all fields', 'JSON Lines（含全部字段）'],
})

const { attempt } = useFeedback()
const list = useTemplateRef('list')
const spaces = useLoad(async () => (isAuditor.value ? (await api.get('/audit/spaces')).items : []))
const scopes = computed(() => [
  { value: '', label: isAuditor.value ? t.everywhere : t.here },
  { value: 'server', label: auditWords.server },
  ...(spaces.data ?? []).map(({ id, name }) => ({ value: id, label: name })),
])
const outcomes = computed(() => Object.entries(outcomeNames).map(([value, label]) => ({ value, label })))
const formats = computed(() => (['csv', 'jsonl'] as const).map((key) => ({ key, label: t[key] })))

const scope = ref(String(useRoute().query.of ?? ''))
const [action, outcome] = [ref<string | null>(null), ref<Schemas['AuditOutcome'] | null>(null)]
const [user, text, from, to] = [ref(''), ref(''), ref(''), ref('')]
const [settledUser, settledText] = [refDebounced(user, 300), refDebounced(text, 300)]

/** In the server's zone, in which the entries' times are shown. */
function midnight(date: string, daysLater = 0): string | undefined {
  const wanted = Date.parse(`${date}T00:00:00Z`) + daysLater * 86_400_000
  // A year that is half typed is no date yet.
  if (!(wanted > 0 && wanted < Date.UTC(9999, 0))) return undefined
  const offset = (at: number) => Date.parse(`${formatTime(at).replace(' ', 'T')}Z`) - at
  return new Date(wanted - offset(wanted - offset(wanted))).toISOString()
}

const filter = computed((): AuditFilter => {
  const all = {
    ...(scope.value === 'server' ? { server: true } : { of: scope.value }),
    user: settledUser.value,
    action: action.value,
    outcome: outcome.value,
    since: midnight(from.value),
    until: midnight(to.value, 1),
    q: settledText.value,
  }
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value))
})

function save(format: string) {
  const query = Object.fromEntries(Object.entries(filter.value).map(([name, value]) => [name, String(value)]))
  return attempt(() => downloadFromServer('/audit/export', { ...query, format }))
}
</script>

<template>
  <div class="stack">
    <div class="filters row wrap">
      <NSelect
        v-if="isAdmin || isAuditor"
        v-model:value="scope"
        filterable
        :options="scopes"
        :input-props="{ 'aria-label': auditWords.space }"
      />
      <NSelect
        v-model:value="action"
        filterable
        clearable
        :options="actionChoices()"
        :placeholder="t.anyAction"
        :consistent-menu-width="false"
        :input-props="{ 'aria-label': auditWords.action }"
      />
      <NSelect
        v-model:value="outcome"
        filterable
        clearable
        :options="outcomes"
        :placeholder="t.anyOutcome"
        :input-props="{ 'aria-label': t.outcome }"
      />
      <SearchBox v-model="user" :label="auditWords.user" />
      <SearchBox v-model="text" :label="t.search" />
    </div>
    <div class="row wrap">
      <NInput v-model:value="from" class="day" placeholder="" :input-props="{ type: 'date', 'aria-label': t.from }" />
      <span class="muted">–</span>
      <NInput v-model:value="to" class="day" placeholder="" :input-props="{ type: 'date', 'aria-label': t.to }" />
      <span class="grow" />
      <IconButton :icon="RefreshCw" :label="t.refresh" @click="list?.reload()" />
      <NDropdown trigger="click" placement="bottom-end" :options="formats" @select="save">
        <NButton>{{ t.export }}</NButton>
      </NDropdown>
    </div>
    <AuditList ref="list" :filter="filter" :shows-spaces="isAuditor" />
  </div>
</template>

<style scoped>
.filters > * {
  flex: 1 1 150px;
  width: auto;
}
.day {
  width: 150px;
}
</style>

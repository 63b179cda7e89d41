<!-- Entries of the audit log in words, newest first. With no props, those of this tab's space. -->
<script setup lang="ts">
import { ScrollText } from '@lucide/vue'
import { computed } from 'vue'
import { api, apiIn } from '@/api'
import { isAuditor } from '@/api/login'
import { hrefIn } from '@/api/space'
import EmptyState from '@/common/EmptyState.vue'
import { formatTime } from '@/common/format'
import { usePages } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import ToneTag from '@/common/ToneTag.vue'
import ListTable from '@/configuration/ListTable.vue'
import { texts } from '@/language'
import { describeAction } from './actions'
import { describeDetail } from './details'
import { auditWords, outcomeNames, type AuditFilter } from './words'

const props = defineProps<{
  /** A team's id. */
  space?: string
  filter?: AuditFilter
  showsSpaces?: boolean
}>()

const t = texts({
  at: ['Time', '时间'],
  detail: ['Details', '详情'],
  address: ['From', '来源'],
  key: (name: string) => [`API key: ${name}`, `API 密钥：${name}`],
  run: ['A run', '任务执行'],
  withheld: ['Withheld: above your clearance', '超出你的密级，已隐去'],
  none: ['No entries', '暂无记录'],
})

const entries = usePages(
  (paging) =>
    (props.space ? apiIn(props.space) : api).get('/audit', { params: { query: { ...props.filter, ...paging } } }),
  { on: () => [props.space, props.filter] },
)
const headings = computed(() => {
  const { space, user, action } = auditWords
  return [t.at, ...(props.showsSpaces ? [space] : []), user, action, t.detail, t.address]
})
defineExpose({ reload: entries.reload })
</script>

<template>
  <LoadState :load="entries">
    <template #empty><EmptyState class="card" :icon="ScrollText" :title="t.none" /></template>
    <template #default="{ data }">
      <ListTable :headings="headings" :aria-busy="entries.isLoading">
        <tr v-for="entry in data.items" :key="entry.id">
          <td class="whole muted" :title="`#${entry.seq ?? '–'} · ${entry.id}`">{{ formatTime(entry.at) }}</td>
          <td v-if="showsSpaces" class="word">
            {{ entry.space ? (entry.space_name ?? entry.space) : auditWords.server }}
          </td>
          <td class="word">{{ entry.username || '–' }}</td>
          <td class="word">
            <span class="row wrap">
              {{ describeAction(entry.action) }}
              <ToneTag v-if="entry.outcome !== 'done'" :tone="entry.outcome === 'override' ? 'warn' : 'bad'">
                {{ outcomeNames[entry.outcome] }}
              </ToneTag>
            </span>
          </td>
          <td v-if="entry.is_withheld" class="detail faint">{{ t.withheld }}</td>
          <td v-else class="detail muted">{{ describeDetail(entry) }}</td>
          <td class="word muted">
            <div v-if="entry.address">{{ entry.address }}</div>
            <a
              v-else-if="entry.run && !isAuditor && !entry.is_private"
              :href="hrefIn(entry.space, `/runs/${entry.run}`)"
              >{{ t.run }}</a
            >
            <div v-else :title="entry.run ?? undefined">{{ entry.run ? t.run : '–' }}</div>
            <div v-if="entry.key_name" class="small">{{ t.key(entry.key_name) }}</div>
          </td>
        </tr>
      </ListTable>
    </template>
  </LoadState>
</template>

<style scoped>
.word {
  min-width: 7em;
}
.detail {
  width: 34%;
  min-width: 12em;
}
[aria-busy='true'] {
  opacity: 0.6;
}
</style>

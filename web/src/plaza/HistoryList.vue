<script setup lang="ts">
import { History } from '@lucide/vue'
import type { Paging } from '@/api'
import type { List, Schemas } from '@/api/types'
import EmptyState from '@/common/EmptyState.vue'
import { formatRelative, formatTime } from '@/common/format'
import { usePages } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import { language, texts, type Pair } from '@/language'
import { listingPath } from './links'
import { plazaWords } from './plaza'

type Event = Schemas['ListingEvent']

/** With `named`, each line names its template. It is read again whenever `revision` changes. */
const props = defineProps<{ page: (paging: Paging) => Promise<List<Event>>; named?: boolean; revision?: unknown }>()

const t = texts({
  none: ['Nothing has happened yet', '还没有任何操作'],
  someone: ['Someone', '有人'],
  you: ['You', '你'],
})
const actionNames = texts({
  published: ['published', '发布了'],
  updated: ['published the update', '更新了'],
  edited: ['edited the card of', '修改了介绍'],
  withdrawn: ['withdrew', '下架了'],
  restored: ['offered again', '重新上架了'],
  version_deleted: ['deleted', '删除了'],
  erased: ['deleted for good', '永久删除了'],
  imported: ['imported', '导入了'],
  used: ['began to use', '开始使用'],
} satisfies Record<Event['action'], Pair>)

const load = usePages(
  (paging) => props.page(paging),
  { on: () => [props.revision, language.value] },
  props.named ? 50 : 8,
)
</script>

<template>
  <LoadState :load="load">
    <template #default="{ data }">
      <ol class="plain" :aria-label="plazaWords.history">
        <li v-for="event in data.items" :key="event.id" class="row">
          <span class="grow">
            <strong>{{ event.is_mine ? t.you : (event.by ?? t.someone) }}</strong>
            {{ actionNames[event.action] }}
            <template v-if="named">
              <template v-if="event.action === 'erased'">{{ event.name }}</template>
              <RouterLink v-else :to="listingPath({ kind: event.kind, id: event.template })">{{
                event.name
              }}</RouterLink>
              ·
            </template>
            {{ plazaWords.version(event.version).toLowerCase() }}
          </span>
          <time class="small muted" :datetime="event.at" :title="formatTime(event.at)">{{
            formatRelative(event.at)
          }}</time>
        </li>
      </ol>
    </template>
    <template #empty><EmptyState :icon="History" :title="t.none" /></template>
  </LoadState>
</template>

<style scoped>
li {
  padding: 7px 0;
  font-size: 13px;
  overflow-wrap: anywhere;
}
li + li {
  border-top: 1px solid var(--line);
}
strong {
  font-weight: 500;
}
</style>

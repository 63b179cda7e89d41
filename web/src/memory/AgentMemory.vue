<script setup lang="ts">
import { Brain, SearchX } from '@lucide/vue'
import { refDebounced } from '@vueuse/core'
import { NButton, NTab, NTabs } from 'naive-ui'
import { computed, ref, shallowRef, watch } from 'vue'
import { api } from '@/api'
import { canEdit } from '@/api/space'
import type { List } from '@/api/types'
import EmptyState from '@/common/EmptyState.vue'
import { useFeedback } from '@/common/feedback'
import { useLoad, usePages } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import SearchBox from '@/common/SearchBox.vue'
import AddButton from '@/configuration/AddButton.vue'
import { downloadFromServer } from '@/configuration/download'
import { useSearch } from '@/configuration/search'
import { shared } from '@/configuration/words'
import KeywordOnly from '@/knowledge/KeywordOnly.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import CondensingBar from './CondensingBar.vue'
import ItemDialog from './ItemDialog.vue'
import ItemList from './ItemList.vue'
import { kindNames, memoryWords, useWhose, type MemoryItem, type MemoryKind } from './memory'

const props = defineProps<{ id: string; name: string }>()

const t = texts({
  about: [
    'What this agent remembers of you. Other agents and other people, administrators too, are not shown it.',
    '这是该智能体对你的记忆。其他智能体和其他用户（包括管理员）都看不到。',
  ],
  aboutShared: [
    'What this agent remembers in the team’s tasks. Every member can read it.',
    '这是该智能体在团队任务中的记忆，所有成员都能查看。',
  ],
  search: ['Search its memory', '搜索记忆'],
  export: ['Export as Markdown', '导出为 Markdown'],
  forgetAll: ['Forget everything', '全部忘记'],
  forgetAllTitle: (name: string) => [`Have “${name}” forget everything about you?`, `让“${name}”忘记关于你的一切？`],
  forgetSharedTitle: (name: string) => [
    `Have “${name}” forget all of the team’s tasks?`,
    `让“${name}”忘记团队任务中的一切？`,
  ],
  restore: ['Restore this version', '恢复此版本'],
  restored: ['Restored', '已恢复'],
  empty: ['Nothing here yet', '还没有内容'],
  fact: [
    'Facts that it recalls when they bear on what you ask. Say “remember that…” in a chat, or add one here.',
    '与你的问题相关时，智能体会想起这些事实。可以在对话中说“记住……”，也可以在这里添加。',
  ],
  profile: [
    'Your preferences and important dates. It reads all of them before every answer, so keep them short.',
    '你的偏好和重要日期。智能体每次回答前都会全部读一遍，所以请写得简短。',
  ],
  note: [
    'Summaries of long conversations, and how its turns in tasks ended.',
    '较长对话的摘要，以及它在任务中每次工作的结果。',
  ],
  earlier: [
    'The facts that the last condensation replaced. Restoring them keeps what was added or edited since.',
    '上次整理时被替换掉的事实。恢复后，此后添加或修改的内容仍会保留。',
  ],
})

const { attempt, confirm } = useFeedback()
const whose = useWhose().value
const params = { path: { id: props.id }, query: whose }
const kind = ref<MemoryKind>('fact')
const search = useSearch()
const query = refDebounced(
  computed(() => search.value.trim()),
  250,
)
const keywordOnly = ref<string | null>()
/** With no item, a new one. */
const editing = shallowRef<{ item?: MemoryItem }>()

const memory = useLoad(() => api.get('/agents/{id}/memory', { params }), { every: 3000 })
const items = usePages(
  async (paging): Promise<List<MemoryItem>> => {
    if (!query.value) {
      return api.get('/agents/{id}/memory/items', {
        params: { ...params, query: { ...whose, kind: kind.value, ...paging } },
      })
    }
    const found = await api.post('/agents/{id}/memory/search', {
      params,
      body: { query: query.value, limit: 50 },
    })
    keywordOnly.value = found.keyword_only
    return found
  },
  { on: () => [kind.value, query.value] },
)
const reload = () => Promise.all([memory.reload(), items.reload()])

const counts = computed(() => {
  const { facts: fact = 0, profile = 0, notes: note = 0, earlier = 0 } = memory.data ?? {}
  return { fact, profile, note, earlier }
})
const kinds = computed<MemoryKind[]>(() => [
  'fact',
  'profile',
  'note',
  ...(counts.value.earlier ? (['earlier'] as const) : []),
])
const isEmpty = computed(() => !Object.values(counts.value).some(Boolean))

// The agent, or a condensation, may change it while the page is open.
watch(() => [...Object.values(counts.value), memory.data?.bytes].join(), items.reload)
watch(kinds, (shown) => shown.includes(kind.value) || (kind.value = 'fact'))

async function forgetAll() {
  if (
    !(await confirm(
      (whose.shared ? t.forgetSharedTitle : t.forgetAllTitle)(props.name),
      memoryWords.reach,
      t.forgetAll,
    ))
  )
    return
  await attempt(() => api.delete('/agents/{id}/memory', { params }), memoryWords.forgotten)
  await reload()
}

async function restore() {
  await attempt(() => api.post('/agents/{id}/memory/restore', { params }), t.restored)
  await reload()
}
</script>

<template>
  <div class="row wrap">
    <slot />
    <SearchBox v-model="search" style="flex: 0 1 230px" :label="t.search" />
    <span class="grow" />
    <NButton @click="attempt(() => downloadFromServer(`/agents/${id}/memory/export`, { shared: `${whose.shared}` }))">{{
      t.export
    }}</NButton>
    <NButton v-if="canEdit" :disabled="isEmpty" @click="forgetAll">{{ t.forgetAll }}</NButton>
  </div>
  <p class="small muted">
    {{ whose.shared ? t.aboutShared : t.about }} <RouterLink to="/harness/memory">{{ words.settings }}</RouterLink>
  </p>
  <section class="card stack" :aria-label="query ? words.search : kindNames[kind]">
    <template v-if="!query">
      <NTabs v-model:value="kind" type="line" role="tablist">
        <NTab v-for="each in kinds" :key="each" :name="each">
          <span role="tab" tabindex="0" :aria-selected="each === kind" @keydown.enter="kind = each">
            {{ kindNames[each] }} <span class="faint">{{ counts[each] }}</span>
          </span>
        </NTab>
      </NTabs>
      <div class="row">
        <p class="small muted grow">{{ t[kind] }}</p>
        <NButton v-if="canEdit && kind === 'earlier'" @click="restore">{{ t.restore }}</NButton>
        <AddButton v-else-if="canEdit && kind !== 'note'" type="primary" @click="editing = {}">{{
          words.add
        }}</AddButton>
      </div>
      <CondensingBar v-if="kind === 'fact' && memory.data?.facts" :id="id" :memory="memory.data" @begun="reload" />
    </template>
    <KeywordOnly v-else-if="keywordOnly" :why="keywordOnly" />
    <LoadState :load="items">
      <template #default="{ data }">
        <ItemList
          :id="id"
          :items="data.items"
          :is-found="!!query"
          @edit="editing = { item: $event }"
          @changed="reload"
        />
      </template>
      <template #empty>
        <EmptyState :icon="query ? SearchX : Brain" :title="query ? shared.noMatch : t.empty" />
      </template>
    </LoadState>
  </section>
  <ItemDialog v-if="editing" :id="id" :kind="kind" :item="editing.item" @close="((editing = undefined), reload())" />
</template>

<style scoped>
.card {
  grid-template-columns: minmax(0, 1fr);
}
.n-tabs {
  margin-top: -10px;
}
</style>

<script setup lang="ts">
import { Ellipsis } from '@lucide/vue'
import { refDebounced } from '@vueuse/core'
import { NDropdown } from 'naive-ui'
import { computed, ref, shallowRef, watch } from 'vue'
import { api } from '@/api'
import { useFeedback } from '@/common/feedback'
import { formatDate, formatTime } from '@/common/format'
import IconButton from '@/common/IconButton.vue'
import { usePages } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import SearchBox from '@/common/SearchBox.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import type { Chat, Conversation } from './chat'
import RenameDialog from './RenameDialog.vue'
import { chatWords } from './words'

const { chat } = defineProps<{ chat: Chat }>()
const emit = defineEmits<{ open: [id?: string] }>()

const t = texts({
  search: ['Search conversations', '搜索对话'],
  none: ['Your conversations will be listed here', '你的对话会列在这里'],
  unmatched: ['No conversation says that', '没有找到相关对话'],
  today: ['Today', '今天'],
  yesterday: ['Yesterday', '昨天'],
  week: ['Last 7 days', '最近 7 天'],
  earlier: ['Earlier', '更早'],
  more: (title: string) => [`More for ${title}`, `“${title}”的更多操作`],
  rename: ['Rename', '重命名'],
  delete: (title: string) => [`Delete “${title}”?`, `删除“${title}”？`],
  loss: [
    'Its messages will be lost. Attachments, and any files or tasks that it made, stay.',
    '其中的消息将无法恢复；附件以及对话中生成的文件和任务会保留。',
  ],
})
const DAY_MS = 86_400_000

const { attempt, confirm } = useFeedback()
const typed = ref('')
const search = refDebounced(typed, 200)
const renaming = shallowRef<Conversation>()
const list = usePages(
  (paging) => api.get('/conversations', { params: { query: { ...paging, search: search.value || undefined } } }),
  { on: search, every: 30_000 },
)
watch([() => chat.title, () => chat.turns.at(-1)?.id], list.reload)

function periodOf({ updated_at }: Conversation): string {
  const days = (Date.parse(formatDate(Date.now())) - Date.parse(formatDate(updated_at))) / DAY_MS
  return days < 1 ? t.today : days < 2 ? t.yesterday : days < 7 ? t.week : t.earlier
}

const periods = computed(() => {
  const groups = new Map<string, Conversation[]>()
  for (const each of list.data?.items ?? []) groups.set(periodOf(each), [...(groups.get(periodOf(each)) ?? []), each])
  return groups
})
const titleOf = ({ title }: Conversation) => title || chatWords.new
const actions = computed(() => [
  { key: 'rename', label: t.rename },
  { key: 'delete', label: words.delete },
])

async function remove(conversation: Conversation) {
  const { id } = conversation
  if (!(await confirm(t.delete(titleOf(conversation)), t.loss, words.delete))) return
  if ((await attempt(() => api.delete('/conversations/{id}', { params: { path: { id } } }))) && id === chat.id)
    emit('open')
  await list.reload()
}

function act(action: string, conversation: Conversation) {
  if (action === 'rename') renaming.value = conversation
  else void remove(conversation)
}
</script>

<template>
  <div class="conversations">
    <SearchBox v-model="typed" :label="t.search" />
    <div class="list">
      <LoadState :load="list">
        <template #empty>
          <p class="small faint empty">{{ search ? t.unmatched : t.none }}</p>
        </template>
        <template #default>
          <template v-for="[period, items] in periods" :key="period">
            <h3 class="muted">{{ period }}</h3>
            <ul class="plain">
              <li v-for="each in items" :key="each.id" class="row" :class="{ here: each.id === chat.id }">
                <button
                  class="plain grow clip"
                  :aria-current="each.id === chat.id"
                  :title="`${titleOf(each)}\n${formatTime(each.updated_at)}`"
                  @click="emit('open', each.id)"
                >
                  {{ titleOf(each) }}
                </button>
                <NDropdown trigger="click" :options="actions" @select="(action: string) => act(action, each)">
                  <IconButton :icon="Ellipsis" :label="t.more(titleOf(each))" class="more" aria-haspopup="menu" />
                </NDropdown>
              </li>
            </ul>
          </template>
        </template>
      </LoadState>
    </div>
    <RenameDialog
      v-if="renaming"
      :conversation="renaming"
      @renamed="$event === chat.id ? chat.refresh() : list.reload()"
      @close="renaming = undefined"
    />
  </div>
</template>

<style scoped>
.conversations {
  display: grid;
  flex: 1;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  min-height: 0;
  padding: 0 10px;
}
.list {
  margin: 4px -10px 0;
  padding: 0 10px 10px;
  overflow: hidden auto;
}
.empty {
  padding: 32px 8px;
  text-align: center;
}
h3 {
  padding: 12px 10px 4px;
  font-size: 12px;
  font-weight: 400;
}
li {
  gap: 0;
  padding-right: 3px;
  border-radius: 7px;
  font-size: 13.5px;
}
li > .grow {
  height: 34px;
  padding-left: 10px;
  border-radius: 7px;
}
li:hover {
  background: var(--idle-soft);
}
li.here {
  background: var(--accent-soft);
  color: var(--accent);
}
@media (hover: hover) {
  li:not(:hover, :focus-within) .more {
    opacity: 0;
  }
}
</style>

<script setup lang="ts">
import { BellOff } from '@lucide/vue'
import { NButton, NSwitch } from 'naive-ui'
import { api, type Paging } from '@/api'
import { teamId } from '@/api/space'
import type { List } from '@/api/types'
import EmptyState from '@/common/EmptyState.vue'
import { useFeedback } from '@/common/feedback'
import { formatRelative, formatTime } from '@/common/format'
import { usePages } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import { askForDesktop, desktop, openNotice } from './announce'
import { wantsSound } from './bell'
import { newestFirst, useInbox } from './inbox'
import { present, type Notice } from './notifications'

const emit = defineEmits<{ close: [] }>()
const t = texts({
  title: ['Notifications', '通知中心'],
  readAll: ['Mark all as read', '全部标为已读'],
  none: ['No notifications', '暂无通知'],
  sound: ['Alert sounds', '告警声音'],
  default: ['Turn on desktop notifications', '开启桌面通知'],
  granted: ['Desktop notifications are on', '桌面通知已开启'],
  denied: ['The browser blocks desktop notifications', '浏览器已禁止桌面通知'],
  unavailable: ['Desktop notifications need HTTPS', '桌面通知需要 HTTPS'],
})

const [inbox, { attempt }] = [useInbox(), useFeedback()]

/** This space's, and on the first page those of other spaces that are unread. */
async function page(query: Paging): Promise<List<Notice>> {
  const { items, next } = await api.get('/notifications', { params: { query } })
  const elsewhere = query.cursor ? [] : (inbox.data?.unread.filter(({ space }) => space !== teamId) ?? [])
  return { items: [...items.map((notice) => ({ ...notice, space: teamId })), ...elsewhere].sort(newestFirst), next }
}
const notices = usePages(page, { on: () => inbox.data }, 20)

const readAll = () => attempt(inbox.markAllRead)

function open(notice: Notice) {
  emit('close')
  void attempt(() => openNotice(notice))
}
</script>

<template>
  <section :aria-label="t.title">
    <header class="row">
      <h2 class="grow">{{ t.title }}</h2>
      <NButton text size="small" type="primary" :disabled="!inbox.data?.unread.length" @click="readAll">
        {{ t.readAll }}
      </NButton>
    </header>
    <div class="notices">
      <LoadState :load="notices">
        <template #empty><EmptyState :icon="BellOff" :title="t.none" /></template>
        <template #default="{ data }">
          <button
            v-for="notice in data.items"
            :key="notice.id"
            class="plain notice"
            :class="{ unread: !notice.read_at }"
            @click="open(notice)"
          >
            <span class="row">
              <ToneTag :tone="present(notice).tone">{{ present(notice).kind }}</ToneTag>
              <span class="grow clip subject">{{ present(notice).subject }}</span>
              <time class="small muted" :title="formatTime(notice.created_at)">{{
                formatRelative(notice.created_at)
              }}</time>
            </span>
            <span class="small muted message" :class="{ whole: notice.kind === 'message' }">{{
              present(notice).body
            }}</span>
          </button>
        </template>
      </LoadState>
    </div>
    <footer class="row small muted">
      <NSwitch v-model:value="wantsSound" size="small" :aria-label="t.sound" />
      <span class="grow">{{ t.sound }}</span>
      <button v-if="desktop === 'default'" class="plain link" @click="askForDesktop">{{ t.default }}</button>
      <span v-else>{{ t[desktop] }}</span>
    </footer>
  </section>
</template>

<style scoped>
section {
  width: min(420px, 92vw);
}
header,
footer,
.notice {
  padding: 10px 14px;
}
.notices {
  max-height: min(480px, 64vh);
  overflow: auto;
  border-block: 1px solid var(--line);
}
.notice {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 3px;
  width: 100%;
}
.notice + .notice {
  border-top: 1px solid var(--line);
}
.notice:hover {
  background: var(--idle-soft);
}
.unread {
  box-shadow: inset 3px 0 var(--accent);
}
.unread .subject {
  font-weight: 600;
}
.message {
  display: -webkit-box;
  overflow: hidden;
  overflow-wrap: anywhere;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}
.whole {
  white-space: pre-wrap;
  -webkit-line-clamp: 8;
}
</style>

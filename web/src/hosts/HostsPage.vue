<script setup lang="ts">
import { Pencil, RefreshCw, Server } from '@lucide/vue'
import { computed, ref, shallowRef } from 'vue'
import { api } from '@/api'
import { canEdit, canManage } from '@/api/space'
import EmptyState from '@/common/EmptyState.vue'
import { useFeedback } from '@/common/feedback'
import { formatRelative } from '@/common/format'
import IconButton from '@/common/IconButton.vue'
import LoadState from '@/common/LoadState.vue'
import AddButton from '@/configuration/AddButton.vue'
import type { Connection } from '@/configuration/connections/connection'
import ConnectionDialog from '@/configuration/connections/ConnectionDialog.vue'
import { texts } from '@/language'
import { describeFailure } from '@/language/server/failure'
import { words } from '@/language/words'
import HostActivity from './HostActivity.vue'
import HostKey from './HostKey.vue'
import { useHosts } from './hosts'
import HostState from './HostState.vue'
import HostTerminal from './HostTerminal.vue'

const t = texts({
  hosts: ['Hosts', '主机'],
  add: ['Add a host', '添加主机'],
  none: ['No hosts yet', '还没有主机'],
  noneHint: [
    'Add a server that you reach over SSH. Tasks can then run commands on it, and you can watch them or open a terminal here.',
    '添加可通过 SSH 访问的服务器后，任务就能在上面执行命令，你也可以在这里查看执行过程或打开终端。',
  ],
  check: ['Check now', '立即检测'],
  tried: (when: string) => [`Last login attempt: ${when}`, `上次尝试登录：${when}`],
})

const { attempt } = useFeedback()
const { hosts, checking, check } = useHosts()
const chosenId = ref<string>()
const chosen = computed(() => hosts.data?.find(({ id }) => id === chosenId.value) ?? hosts.data?.[0])
const trouble = computed(() => (chosen.value?.last_login?.code === 'connected' ? undefined : chosen.value?.last_login))
const dialog = shallowRef<{ connection?: Connection }>()

const checkNow = (id: string) => attempt(() => check(id))
const edit = (id: string) =>
  attempt(async () => (dialog.value = { connection: await api.get('/connections/{id}', { params: { path: { id } } }) }))

function showSaved({ id }: Connection) {
  const isNew = !dialog.value?.connection
  chosenId.value = id
  void (isNew ? hosts.reload() : checkNow(id))
}
</script>

<template>
  <div class="page">
    <LoadState :load="hosts">
      <template #empty>
        <EmptyState class="card" :icon="Server" :title="t.none" :hint="t.noneHint">
          <AddButton v-if="canManage" type="primary" @click="dialog = {}">{{ t.add }}</AddButton>
        </EmptyState>
      </template>
      <template #default="{ data }">
        <div v-if="chosen" class="hosts">
          <section class="list" :aria-label="t.hosts">
            <AddButton v-if="canManage" type="primary" @click="dialog = {}">{{ t.add }}</AddButton>
            <button
              v-for="host in data"
              :key="host.id"
              class="card host"
              :aria-current="host.id === chosen.id"
              @click="chosenId = host.id"
            >
              <span class="row">
                <strong class="grow clip">{{ host.name }}</strong>
                <HostState :host="host" :is-checking="checking.has(host.id)" />
              </span>
              <span class="mono muted clip">{{ host.address }}</span>
            </button>
          </section>
          <div class="stack">
            <section class="card stack" :aria-label="chosen.name">
              <header class="row">
                <h2 class="clip">{{ chosen.name }}</h2>
                <span class="mono muted grow clip">{{ chosen.address }}</span>
                <span v-if="chosen.last_login" class="small muted clip">
                  {{ t.tried(formatRelative(chosen.last_login.at)) }}
                </span>
                <IconButton v-if="canEdit" :icon="RefreshCw" :label="t.check" @click="checkNow(chosen.id)" />
                <IconButton v-if="canManage" :icon="Pencil" :label="words.edit" @click="edit(chosen.id)" />
              </header>
              <HostKey
                v-if="trouble?.code === 'unknown_host_key' && trouble.host_key"
                :fingerprint="trouble.host_key"
                :host="chosen.id"
                @trusted="checkNow(chosen.id)"
              />
              <p v-else-if="trouble" class="bad" role="status">{{ describeFailure(trouble.message) }}</p>
              <!-- A terminal stays open while another host is looked at. -->
              <HostTerminal v-for="{ id } in canEdit ? data : []" v-show="id === chosen.id" :key="id" :host="id" />
            </section>
            <HostActivity :key="chosen.id" :host="chosen.id" />
          </div>
        </div>
      </template>
    </LoadState>
    <ConnectionDialog v-if="dialog" kind="ssh" v-bind="dialog" @saved="showSaved" @close="dialog = undefined" />
  </div>
</template>

<style scoped>
.hosts {
  display: grid;
  grid-template-columns: 270px minmax(0, 1fr);
  gap: 14px;
  align-items: start;
}
.list,
.host {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 8px;
}
.host {
  gap: 2px;
  padding: 10px 12px;
  color: inherit;
  font: inherit;
  text-align: start;
  cursor: pointer;
}
.host[aria-current='true'] {
  border-color: var(--accent);
}
strong {
  font-weight: 500;
}
header {
  margin: -4px 0;
}
p {
  overflow-wrap: anywhere;
}
@media (max-width: 900px) {
  .hosts {
    grid-template-columns: minmax(0, 1fr);
  }
}
</style>

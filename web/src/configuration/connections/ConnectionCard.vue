<script setup lang="ts">
import { LockKeyhole, LockKeyholeOpen, Pencil, Trash2 } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, ref, watch } from 'vue'
import { isAdmin } from '@/api/login'
import { canEdit, canManage } from '@/api/space'
import IconButton from '@/common/IconButton.vue'
import TableBrowser from '@/databases/TableBrowser.vue'
import HostKey from '@/hosts/HostKey.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import { addressOf, iconOf, type Connection } from './connection'
import { testSaved, useTrial, verdicts, versionOf } from './trial'
import TrialResult from './TrialResult.vue'

const props = defineProps<{ connection: Connection; kindTitle: string; testLabel: string }>()
defineEmits<{ edit: []; changeSecret: []; delete: []; changed: [] }>()

const t = texts({
  secret: ['Secret stored encrypted, never shown', '凭据已加密保存，不会显示'],
  noSecret: ['No secret stored', '未保存凭据'],
  readOnly: ['Granted by an admin, to read only', '由管理员授权，只读'],
  writable: ['Granted by an admin, to read and write', '由管理员授权，可读写'],
  tables: ['Tables', '数据表'],
  credentials: ['Change credentials', '更换凭据'],
})

const isFolder = computed(() => props.connection.kind === 'folder')
const isBrowsing = ref(false)
const trial = useTrial(() => testSaved(props.connection.id))
const version = computed(() => versionOf(props.connection))

function recall() {
  trial.forget()
  trial.verdict = verdicts.get(version.value)
}
watch(version, recall, { immediate: true })
watch(
  () => trial.verdict,
  (verdict) => verdicts.set(version.value, verdict),
)
</script>

<template>
  <article class="card connection" :aria-label="connection.name">
    <header class="row">
      <span class="badge"><component :is="iconOf(connection.kind)" :size="19" /></span>
      <div class="grow">
        <h2 class="clip" :title="connection.name">{{ connection.name }}</h2>
        <p class="small muted clip">{{ [kindTitle, connection.config.model].filter(Boolean).join(' · ') }}</p>
      </div>
      <div v-if="canManage" class="tools">
        <IconButton v-if="isAdmin || !isFolder" :icon="Pencil" :label="words.edit" @click="$emit('edit')" />
        <IconButton :icon="Trash2" :label="words.delete" @click="$emit('delete')" />
      </div>
    </header>
    <div>
      <p class="mono clip" :title="addressOf(connection)">{{ addressOf(connection) }}</p>
      <p v-if="isFolder" class="small muted secret">{{ connection.config.read_only ? t.readOnly : t.writable }}</p>
      <p v-else class="row small muted secret">
        <component :is="connection.has_secret ? LockKeyhole : LockKeyholeOpen" :size="13" />
        {{ connection.has_secret ? t.secret : t.noSecret }}
      </p>
    </div>
    <TrialResult class="grow" :trial="trial">
      <HostKey
        v-if="trial.verdict?.code === 'unknown_host_key' && trial.verdict.host_key"
        :fingerprint="trial.verdict.host_key"
        :host="connection.id"
        @trusted="$emit('changed')"
      />
    </TrialResult>
    <footer v-if="canEdit" class="row wrap">
      <NButton size="small" secondary type="primary" :loading="trial.isBusy" @click="trial.run">{{
        testLabel
      }}</NButton>
      <NButton v-if="canManage && !isFolder" size="small" quaternary @click="$emit('changeSecret')">{{
        t.credentials
      }}</NButton>
      <NButton v-if="connection.kind === 'sql'" size="small" quaternary @click="isBrowsing = true">{{
        t.tables
      }}</NButton>
    </footer>
    <TableBrowser v-if="isBrowsing" :connection="connection.name" @close="isBrowsing = false" />
  </article>
</template>

<style scoped>
.connection {
  display: flex;
  flex-direction: column;
  gap: 10px;
  padding-bottom: 12px;
}
.badge {
  display: grid;
  place-items: center;
  width: 38px;
  height: 38px;
  margin-right: 2px;
  border-radius: 8px;
  background: var(--accent-soft);
  color: var(--accent);
}
.tools :deep(.lucide) {
  color: var(--muted);
}
.secret {
  gap: 5px;
  margin-top: 4px;
}
footer {
  padding-top: 12px;
  border-top: 1px solid var(--line);
}
</style>

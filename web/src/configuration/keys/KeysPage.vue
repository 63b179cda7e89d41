<script setup lang="ts">
import { Ban, CircleCheck, KeyRound, Trash2 } from '@lucide/vue'
import { ref, shallowRef } from 'vue'
import { api } from '@/api'
import type { Schemas } from '@/api/types'
import EmptyState from '@/common/EmptyState.vue'
import { useFeedback } from '@/common/feedback'
import { formatDate, formatTime } from '@/common/format'
import IconButton from '@/common/IconButton.vue'
import { usePages } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import AddButton from '../AddButton.vue'
import ListTable from '../ListTable.vue'
import { shared } from '../words'
import KeyDialog from './KeyDialog.vue'
import KeyScope from './KeyScope.vue'
import NewKey from './NewKey.vue'
import OtherPrograms from './OtherPrograms.vue'
import { keyWords } from './words'

type Key = Schemas['ApiKey']

const t = texts({
  purpose: [
    'A key lets another system or a script act as you, within the limits that you set, without your password.',
    '有了密钥，其他系统或脚本就能在你设定的范围内以你的身份操作，而无需知道你的密码。',
  ],
  docs: ['API docs', '查看 API 文档'],
  none: ['No API keys yet', '还没有 API 密钥'],
  expired: ['Expired', '已过期'],
  loss: ['Whatever uses this key will be refused from now on.', '删除后，使用此密钥的请求都将被拒绝，且无法恢复。'],
})

const { attempt, confirm } = useFeedback()
const keys = usePages((query) => api.get('/api-keys', { params: { query } }))
const isCreating = ref(false)
const created = shallowRef<Key>()

const hasExpired = ({ expires_at }: Key) => !!expires_at && Date.parse(expires_at) <= Date.now()

function showCreated(key: Key) {
  created.value = key
  void keys.reload()
}

async function toggle({ id, disabled }: Key) {
  await attempt(() => api.patch('/api-keys/{id}', { params: { path: { id } }, body: { disabled: !disabled } }))
  await keys.reload()
}

async function remove({ id, name }: Key) {
  if (!(await confirm(shared.deleteTitle(name), t.loss, words.delete))) return
  const isGone = await attempt(() => api.delete('/api-keys/{id}', { params: { path: { id } } }), shared.deleted)
  if (isGone && created.value?.id === id) created.value = undefined
  await keys.reload()
}
</script>

<template>
  <div class="page">
    <div class="row">
      <p class="grow muted">
        {{ t.purpose }} <RouterLink to="/configuration/api">{{ t.docs }}</RouterLink>
      </p>
      <AddButton type="primary" @click="isCreating = true">{{ keyWords.create }}</AddButton>
    </div>
    <NewKey v-if="created?.key" :name="created.name" :secret="created.key" @close="created = undefined" />
    <LoadState :load="keys">
      <template #empty><EmptyState class="card" :icon="KeyRound" :title="t.none" /></template>
      <template #default="{ data }">
        <ListTable
          :headings="[words.name, keyWords.key, keyWords.access, shared.state, shared.created, keyWords.expires]"
          has-actions
        >
          <tr v-for="key in data.items" :key="key.id">
            <td>{{ key.name }}</td>
            <td class="mono whole">{{ key.prefix }}…</td>
            <td><KeyScope :scope="key.scope" /></td>
            <td>
              <ToneTag v-if="hasExpired(key)" tone="warn">{{ t.expired }}</ToneTag>
              <ToneTag v-else-if="key.disabled" tone="idle">{{ shared.disabled }}</ToneTag>
              <ToneTag v-else tone="good">{{ shared.active }}</ToneTag>
            </td>
            <td class="whole muted" :title="formatTime(key.created_at)">{{ formatDate(key.created_at) }}</td>
            <td v-if="key.expires_at" class="whole muted" :title="formatTime(key.expires_at)">
              {{ formatDate(key.expires_at) }}
            </td>
            <td v-else class="whole muted">{{ keyWords.never }}</td>
            <td class="actions">
              <IconButton
                v-if="!hasExpired(key)"
                :icon="key.disabled ? CircleCheck : Ban"
                :label="key.disabled ? shared.enable : shared.disable"
                @click="toggle(key)"
              />
              <IconButton :icon="Trash2" :label="words.delete" @click="remove(key)" />
            </td>
          </tr>
        </ListTable>
      </template>
    </LoadState>
    <OtherPrograms :secret="created?.key ?? undefined" />
    <KeyDialog v-if="isCreating" @created="showCreated" @close="isCreating = false" />
  </div>
</template>

<script setup lang="ts">
import { FolderKey, KeyRound, Pencil, SearchX, UserRoundCheck, UserRoundX } from '@lucide/vue'
import { computed, shallowRef } from 'vue'
import { api, everything } from '@/api'
import { user as me } from '@/api/login'
import type { Schemas } from '@/api/types'
import EmptyState from '@/common/EmptyState.vue'
import { useFeedback } from '@/common/feedback'
import IconButton from '@/common/IconButton.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import SearchBox from '@/common/SearchBox.vue'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import { roleNames, words } from '@/language/words'
import AddButton from '../AddButton.vue'
import ListTable from '../ListTable.vue'
import { matches, useSearch } from '../search'
import { shared } from '../words'
import FoldersDialog from './FoldersDialog.vue'
import ResetDialog from './ResetDialog.vue'
import UserDialog from './UserDialog.vue'
import { userWords } from './words'

type User = Schemas['User']

const t = texts({
  search: ['Search users', '搜索用户'],
  folders: ['Granted folders', '授权文件夹'],
  you: ['(you)', '（我）'],
  disableTitle: (name: string) => [`Disable “${name}”?`, `停用“${name}”？`],
  disableEffect: [
    'They cannot log in or use their API keys, and tasks that run with their rights will fail. Nothing is deleted, and you can enable them again.',
    '停用后，该用户不能登录或使用 API 密钥，以其身份执行的任务也会失败。数据不会删除，可随时重新启用。',
  ],
})

const { attempt, confirm, success } = useFeedback()
const search = useSearch()
const users = useLoad(() => everything((query) => api.get('/users', { params: { query } })))
const shown = computed(() => users.data?.filter((one) => matches(search.value, one.username, one.name, one.job_title)))
const editing = shallowRef<{ user?: User }>()
const resetting = shallowRef<User>()
const granting = shallowRef<User>()

function showSaved(saved: User) {
  if (saved.id === me.value?.id) me.value = saved
  success(words.saved)
  void users.reload()
}

async function toggle({ id, name, username, disabled }: User) {
  if (!disabled && !(await confirm(t.disableTitle(name || username), t.disableEffect, shared.disable))) return
  await attempt(() => api.patch('/users/{id}', { params: { path: { id } }, body: { disabled: !disabled } }))
  await users.reload()
}
</script>

<template>
  <div class="page">
    <div class="row">
      <SearchBox v-model="search" style="flex: 0 1 230px" :label="t.search" />
      <span class="grow" />
      <AddButton type="primary" @click="editing = {}">{{ userWords.add }}</AddButton>
    </div>
    <LoadState :load="users">
      <ListTable
        v-if="shown?.length"
        :headings="[userWords.name, userWords.jobTitle, words.username, userWords.role, shared.state]"
        has-actions
      >
        <tr v-for="user in shown" :key="user.id">
          <td class="name">
            <span :class="{ faint: !user.name }">{{ user.name || '–' }}</span>
            <span v-if="user.id === me?.id" class="small muted">&nbsp;{{ t.you }}</span>
          </td>
          <td :class="{ faint: !user.job_title }">{{ user.job_title || '–' }}</td>
          <td>{{ user.username }}</td>
          <td class="whole">{{ roleNames[user.role] }}</td>
          <td>
            <ToneTag :tone="user.disabled ? 'idle' : 'good'">{{
              user.disabled ? shared.disabled : shared.active
            }}</ToneTag>
          </td>
          <td class="actions">
            <IconButton :icon="Pencil" :label="words.edit" @click="editing = { user }" />
            <IconButton :icon="FolderKey" :label="t.folders" @click="granting = user" />
            <IconButton :icon="KeyRound" :label="userWords.reset" @click="resetting = user" />
            <IconButton
              :icon="user.disabled ? UserRoundCheck : UserRoundX"
              :label="user.disabled ? shared.enable : shared.disable"
              :disabled="user.id === me?.id"
              @click="toggle(user)"
            />
          </td>
        </tr>
      </ListTable>
      <EmptyState v-else class="card" :icon="SearchX" :title="shared.noMatch" />
    </LoadState>
    <UserDialog v-if="editing" v-bind="editing" @saved="showSaved" @close="editing = undefined" />
    <FoldersDialog v-if="granting" :user="granting" @close="granting = undefined" />
    <ResetDialog v-if="resetting" :user="resetting" @close="resetting = undefined" />
  </div>
</template>

<style scoped>
.name {
  min-width: 8em;
}
</style>

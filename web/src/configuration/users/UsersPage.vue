<script setup lang="ts">
import { ArrowRightLeft, FolderKey, KeyRound, Pencil, SearchX, UserRoundCheck, UserRoundX } from '@lucide/vue'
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
import LevelTag from '@/teams/LevelTag.vue'
import AddButton from '../AddButton.vue'
import ListTable from '../ListTable.vue'
import { matches, useSearch } from '../search'
import { shared } from '../words'
import DisableDialog from './DisableDialog.vue'
import FoldersDialog from './FoldersDialog.vue'
import ResetDialog from './ResetDialog.vue'
import UserDialog from './UserDialog.vue'
import { userWords } from './words'

type User = Schemas['User']

const t = texts({
  search: ['Search users', '搜索用户'],
  handOver: ['Hand over their work', '移交其工作'],
  you: ['(you)', '（我）'],
})

const { attempt, success } = useFeedback()
const search = useSearch()
const users = useLoad(() => everything((query) => api.get('/users', { params: { query } })))
const shown = computed(() => users.data?.filter((one) => matches(search.value, one.username, one.name, one.job_title)))
const editing = shallowRef<{ user?: User }>()
const resetting = shallowRef<User>()
const granting = shallowRef<User>()
const disabling = shallowRef<User>()

function showSaved(saved: User) {
  if (saved.id === me.value?.id) me.value = saved
  success(words.saved)
  void users.reload()
}

async function enable({ id }: User) {
  await attempt(() => api.patch('/users/{id}', { params: { path: { id } }, body: { disabled: false } }))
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
        :headings="[
          userWords.name,
          userWords.jobTitle,
          words.username,
          userWords.role,
          userWords.clearance,
          shared.state,
        ]"
        has-actions
      >
        <tr v-for="user in shown" :key="user.id">
          <td class="name">
            <span :class="{ faint: !user.name }">{{ user.name || '–' }}</span>
            <span v-if="user.id === me?.id" class="small muted">&nbsp;{{ t.you }}</span>
          </td>
          <td :class="{ faint: !user.job_title }">{{ user.job_title || '–' }}</td>
          <td>
            {{ user.username }} <ToneTag v-if="user.via !== 'local'" tone="idle">{{ user.via.toUpperCase() }}</ToneTag>
          </td>
          <td class="whole">{{ roleNames[user.role] }}</td>
          <td><LevelTag v-if="user.clearance" :level="user.clearance" /><span v-else class="faint">–</span></td>
          <td>
            <ToneTag :tone="user.disabled ? 'idle' : 'good'">{{
              user.disabled ? shared.disabled : shared.active
            }}</ToneTag>
          </td>
          <td class="actions">
            <IconButton v-if="user.disabled" :icon="ArrowRightLeft" :label="t.handOver" @click="disabling = user" />
            <IconButton :icon="Pencil" :label="words.edit" @click="editing = { user }" />
            <IconButton :icon="FolderKey" :label="userWords.folders" @click="granting = user" />
            <IconButton :icon="KeyRound" :label="userWords.reset" @click="resetting = user" />
            <IconButton
              :icon="user.disabled ? UserRoundCheck : UserRoundX"
              :label="user.disabled ? shared.enable : shared.disable"
              :disabled="user.id === me?.id"
              @click="user.disabled ? enable(user) : (disabling = user)"
            />
          </td>
        </tr>
      </ListTable>
      <EmptyState v-else class="card" :icon="SearchX" :title="shared.noMatch" />
    </LoadState>
    <UserDialog v-if="editing" v-bind="editing" @saved="showSaved" @close="editing = undefined" />
    <FoldersDialog
      v-if="granting"
      :id="granting.id"
      kind="users"
      :name="granting.name || granting.username"
      @close="granting = undefined"
    />
    <DisableDialog v-if="disabling" :user="disabling" @changed="users.reload" @close="disabling = undefined" />
    <ResetDialog v-if="resetting" :user="resetting" @close="resetting = undefined" />
  </div>
</template>

<style scoped>
.name {
  min-width: 8em;
}
</style>

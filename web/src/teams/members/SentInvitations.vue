<script setup lang="ts">
import { NButton } from 'naive-ui'
import { api } from '@/api'
import { useFeedback } from '@/common/feedback'
import { formatRelative } from '@/common/format'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import { texts } from '@/language'
import { teamRoleNames } from '@/language/words'

const props = defineProps<{ team: string; news: number }>()

const t = texts({
  title: ['Invited, not yet answered', '已邀请，待答复'],
  ends: (when: string) => [`expires ${when}`, `${when}过期`],
  withdraw: ['Withdraw', '撤回'],
})

const [{ attempt }, path] = [useFeedback(), { id: props.team }]
const invitations = useLoad(() => api.get('/teams/{id}/invitations', { params: { path } }), { on: () => props.news })

async function withdraw(invitation: string) {
  await attempt(() => api.delete('/teams/{id}/invitations/{invitation}', { params: { path: { ...path, invitation } } }))
  await invitations.reload()
}
</script>

<template>
  <LoadState v-if="invitations.data?.items.length || invitations.error" v-slot="{ data }" :load="invitations">
    <h3 class="small muted">{{ t.title }}</h3>
    <ul class="plain" :aria-label="t.title">
      <li v-for="{ id, user, role, expires_at } in data.items" :key="id" class="row">
        <span class="clip">{{ user.name }}</span>
        <span class="grow clip small muted">{{ teamRoleNames[role] }} · {{ t.ends(formatRelative(expires_at)) }}</span>
        <NButton size="small" quaternary @click="withdraw(id)">{{ t.withdraw }}</NButton>
      </li>
    </ul>
  </LoadState>
</template>

<style scoped>
h3 {
  margin-bottom: -8px;
  font-weight: 500;
}
</style>

<script setup lang="ts">
import { NButton } from 'naive-ui'
import { useRouter } from 'vue-router'
import { api } from '@/api'
import type { Schemas } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import { formatRelative } from '@/common/format'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import { texts } from '@/language'
import { teamRoleNames } from '@/language/words'
import { refreshSpaces } from '@/shell/spaces'
import SpaceMark from '../SpaceMark.vue'

const t = texts({
  title: (team: string) => [`Invitation to “${team}”`, `“${team}”邀请你加入`],
  about: (by: string, role: string, ends: string) => [
    `From ${by} · Role: ${role} · Expires ${ends}`,
    `邀请人：${by} · 角色：${role} · ${ends}过期`,
  ],
  accept: ['Accept', '接受'],
  decline: ['Decline', '拒绝'],
})

const [router, { attempt }] = [useRouter(), useFeedback()]
const invitations = useLoad(() => api.get('/invitations'), { every: 5000 })

async function answer({ id, team }: Schemas['Invitation'], decision: Schemas['InvitationDecision']) {
  const isDone = await attempt(() => api.post('/invitations/{id}', { params: { path: { id } }, body: { decision } }))
  await Promise.allSettled([invitations.reload(), refreshSpaces()])
  if (isDone && decision === 'accept') await router.push(`/teams/${team}`)
}
</script>

<template>
  <LoadState v-if="invitations.data?.items.length || invitations.error" v-slot="{ data }" :load="invitations">
    <section v-for="one in data.items" :key="one.id" class="card row wrap" :aria-label="t.title(one.team_name)">
      <SpaceMark :space="{ name: one.team_name }" :size="38" />
      <div class="grow about">
        <h2 class="clip">{{ t.title(one.team_name) }}</h2>
        <p class="small muted">
          {{ t.about(one.invited_by.name, teamRoleNames[one.role], formatRelative(one.expires_at)) }}
        </p>
      </div>
      <NButton @click="answer(one, 'decline')">{{ t.decline }}</NButton>
      <NButton type="primary" @click="answer(one, 'accept')">{{ t.accept }}</NButton>
    </section>
  </LoadState>
</template>

<style scoped>
section {
  border-color: var(--accent);
}
.about {
  flex-basis: 220px;
  margin-left: 4px;
}
</style>

<script setup lang="ts">
import { ShieldCheck } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { spaces } from '@/api/space'
import EmptyState from '@/common/EmptyState.vue'
import { formatRelative, formatTime } from '@/common/format'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import { translate } from '@/language/server'
import { levelName } from '../teams'
import ReleaseDialog from './ReleaseDialog.vue'
import { readReleases, type Release } from './releases'

/** With no `team`, those of all the user's spaces. */
const props = defineProps<{ team?: string }>()

const TONES = { pending: 'warn', approved: 'good', rejected: 'bad', expired: 'idle', withdrawn: 'idle' } as const

const t = texts({
  about: [
    'Nothing is published, shared or downloaded from a space to a lower level until an admin approves. The asker then has a day to do it again.',
    '向更低密级发布、共享或下载内容，须先经管理员批准。批准后，申请人可在一天内重新执行该操作。',
  ],
  none: ['Nobody has asked for a release', '没有降密申请'],
  hidden: ['You are not cleared to read this request', '你的密级不足，无法查看该申请'],
  pending: ['Waiting', '待审批'],
  approved: ['Approved', '已批准'],
  rejected: ['Rejected', '已驳回'],
  expired: ['Expired', '已过期'],
  withdrawn: ['Withdrawn', '已撤回'],
  by: (name: string) => [`decided by ${name}`, `审批人：${name}`],
  ends: (when: string) => [`expires ${when}`, `${when}过期`],
  review: ['Review', '审批'],
  details: ['Details', '详情'],
})

const releases = useLoad(() => readReleases(props.team), { on: () => spaces.value.length, every: 4000 })
const opened = ref<string>()

function factsOf({ space_name, asked_by, created_at, level, to, decided_by, status, expires_at }: Release): string {
  const facts = [
    !props.team && space_name,
    asked_by.name,
    formatTime(created_at),
    `${levelName(level)} → ${levelName(to)}`,
  ]
  const stands = status === 'pending' || status === 'approved'
  return [...facts, decided_by && t.by(decided_by.name), stands && t.ends(formatRelative(expires_at))]
    .filter(Boolean)
    .join(' · ')
}
</script>

<template>
  <p class="muted">{{ t.about }}</p>
  <LoadState :load="releases">
    <template #empty><EmptyState class="card" :icon="ShieldCheck" :title="t.none" /></template>
    <template #default="{ data }">
      <ul class="plain card">
        <li v-for="release in data" :key="release.id" class="row">
          <div class="grow">
            <p :class="{ muted: !release.description }">{{ translate(release.description) || t.hidden }}</p>
            <p class="small muted">{{ factsOf(release) }}</p>
            <p v-if="release.comment" class="small">{{ release.comment }}</p>
          </div>
          <ToneTag :tone="TONES[release.status]">{{ t[release.status] }}</ToneTag>
          <NButton size="small" :type="release.can_decide ? 'primary' : 'default'" @click="opened = release.id">
            {{ release.can_decide ? t.review : t.details }}
          </NButton>
        </li>
      </ul>
    </template>
  </LoadState>
  <ReleaseDialog v-if="opened" :id="opened" @decided="releases.reload" @close="opened = undefined" />
</template>

<style scoped>
ul.card {
  padding: 0 16px;
  border: 1px solid var(--line);
  background: var(--surface);
}
li {
  gap: 12px;
  padding: 12px 0;
  overflow-wrap: anywhere;
}
li + li {
  border-top: 1px solid var(--line);
}
</style>

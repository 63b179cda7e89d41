<script setup lang="ts">
import { UserCheck } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, ref, useTemplateRef } from 'vue'
import { api } from '@/api'
import type { Schemas } from '@/api/types'
import { formatRelative, formatTime } from '@/common/format'
import SubmitForm from '@/common/SubmitForm.vue'
import TextField from '@/common/TextField.vue'
import ToneTag from '@/common/ToneTag.vue'
import { readQuestion } from '@/hosts/question'
import { texts } from '@/language'

const props = defineProps<{ approval: Schemas['Approval'] }>()
const emit = defineEmits<{ decided: [approval: Schemas['Approval']] }>()

const t = texts({
  title: (name: string) => [`Approval for ${name}`, `${name}的审批`],
  expires: (when: string) => [`Expires ${when}`, `${when}过期`],
  comment: ['Comment (optional)', '审批意见（选填）'],
  approve: ['Approve', '同意'],
  reject: ['Reject', '驳回'],
  effect: ['Rejecting makes this step fail.', '驳回后，这一步将记为失败。'],
  approved: ['Approved', '已同意'],
  rejected: ['Rejected', '已驳回'],
  expired: ['Expired', '已过期'],
  withdrawn: ['Withdrawn', '已撤回'],
})
const TONES = { approved: 'good', rejected: 'bad', expired: 'idle', withdrawn: 'idle' } as const

const asked = computed(() => readQuestion(props.approval.message))
const form = useTemplateRef('form')
const comment = ref('')
const decision = ref<Schemas['Verdict']>('approve')

async function send() {
  const body = { decision: decision.value, comment: comment.value.trim() || null }
  emit('decided', await api.post('/approvals/{id}', { params: { path: { id: props.approval.id } }, body }))
}

function decide(verdict: Schemas['Verdict']) {
  decision.value = verdict
  void form.value?.submit()
}
</script>

<template>
  <section class="card approval" :class="approval.status" :aria-label="t.title(approval.name)">
    <header class="row">
      <UserCheck :size="16" />
      <RouterLink :to="`/runs/${approval.run}`" class="clip">{{ approval.name }}</RouterLink>
      <span class="grow" />
      <span v-if="approval.status === 'pending'" class="small muted" :title="formatTime(approval.expires_at)">
        {{ t.expires(formatRelative(approval.expires_at)) }}
      </span>
      <ToneTag v-else :tone="TONES[approval.status]">{{ t[approval.status] }}</ToneTag>
    </header>
    <p class="message">{{ asked.question }}</p>
    <pre v-if="asked.command" class="message command" tabindex="0">{{ asked.command }}</pre>
    <SubmitForm v-if="approval.status === 'pending'" ref="form" :send="send">
      <TextField v-model="comment" type="textarea" field="comment" :label="t.comment" />
      <template #actions="{ isBusy }">
        <div class="row">
          <NButton type="primary" :disabled="isBusy" @click="decide('approve')">{{ t.approve }}</NButton>
          <NButton :disabled="isBusy" @click="decide('reject')">{{ t.reject }}</NButton>
          <span class="small muted">{{ t.effect }}</span>
        </div>
      </template>
    </SubmitForm>
    <p v-else-if="approval.comment" class="message muted">{{ approval.comment }}</p>
  </section>
</template>

<style scoped>
.approval {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 10px;
  padding: 12px 16px 14px;
}
.pending {
  border-left: 3px solid var(--warn);
}
header {
  font-weight: 500;
  white-space: nowrap;
}
.message {
  max-height: 16em;
  overflow: auto;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
.command {
  padding: 8px 10px;
  border-radius: 6px;
  background: var(--sunken);
}
</style>

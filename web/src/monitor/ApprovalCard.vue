<script setup lang="ts">
import { UserCheck } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, ref, useTemplateRef } from 'vue'
import EffectTag from '@/agents/EffectTag.vue'
import { api } from '@/api'
import { canEdit } from '@/api/space'
import type { Schemas } from '@/api/types'
import CallArguments from '@/chat/CallArguments.vue'
import { formatRelative, formatTime } from '@/common/format'
import { useLoad } from '@/common/load'
import { useSkills } from '@/common/skills'
import SubmitForm from '@/common/SubmitForm.vue'
import TextField from '@/common/TextField.vue'
import ToneTag from '@/common/ToneTag.vue'
import { readQuestion } from '@/hosts/question'
import { texts } from '@/language'
import { hasPreface, readRequest, type Request } from './question'

const props = defineProps<{ approval: Schemas['Approval'] }>()
const emit = defineEmits<{ decided: [approval: Schemas['Approval']] }>()

const t = texts({
  title: (name: string) => [`Approval for ${name}`, `${name}的审批`],
  wants: (agent: string, skill: string) => [
    `The agent “${agent}” asks to use “${skill}”`,
    `智能体“${agent}”请求使用“${skill}”`,
  ],
  uses: (skill: string) => [`The step will use “${skill}”`, `这一步将使用“${skill}”`],
  inTask: (name: string) => [`in the task “${name}”`, `来自任务“${name}”`],
  expires: (when: string) => [`Expires ${when}`, `${when}过期`],
  comment: ['Comment (optional)', '审批意见（选填）'],
  approve: ['Approve', '同意'],
  reject: ['Reject', '驳回'],
  effect: ['Rejecting makes this step fail.', '驳回后，这一步将记为失败。'],
  agentIsTold: ['If you reject it, the agent is told, with your comment.', '驳回后，智能体会得知此事和你的意见。'],
  approved: ['Approved', '已同意'],
  rejected: ['Rejected', '已驳回'],
  expired: ['Expired', '已过期'],
  withdrawn: ['Withdrawn', '已撤回'],
})
const TONES = { approved: 'good', rejected: 'bad', expired: 'idle', withdrawn: 'idle' } as const

const { find, titleOf } = useSkills()
const isModels = computed(() => /^call_\d+_\d+$/.test(props.approval.step))
/** A task's own question may happen to look like a model's call. */
const asked = computed((): Request => {
  const { message } = props.approval
  return isModels.value || hasPreface(message) ? readRequest(message) : readQuestion(message)
})
const skill = computed(() => find(asked.value.call?.skill))
/** An agent's approval bears the agent's name, which does not say what it is working on. */
const origin = useLoad(async () => (isModels.value ? taskAbove(props.approval.run) : null))
const form = useTemplateRef('form')
const comment = ref('')
const decision = ref<Schemas['Verdict']>('approve')

async function taskAbove(id: string): Promise<string | null> {
  const { task, name, parent } = await api.get('/runs/{id}', { params: { path: { id } } })
  return task ? name : parent ? taskAbove(parent) : null
}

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
      <span class="grow clip small muted">{{ origin.data && t.inTask(origin.data) }}</span>
      <span v-if="approval.status === 'pending'" class="small muted" :title="formatTime(approval.expires_at)">
        {{ t.expires(formatRelative(approval.expires_at)) }}
      </span>
      <ToneTag v-else :tone="TONES[approval.status]">{{ t[approval.status] }}</ToneTag>
    </header>
    <p v-if="asked.question" class="message">{{ asked.question }}</p>
    <pre v-if="asked.command" class="message command" tabindex="0">{{ asked.command }}</pre>
    <template v-if="asked.call">
      <p class="row wrap">
        {{ isModels ? t.wants(approval.name, titleOf(asked.call.skill)) : t.uses(titleOf(asked.call.skill))
        }}<EffectTag v-if="skill" :skill="skill" />
      </p>
      <CallArguments v-bind="asked.call" />
    </template>
    <SubmitForm v-if="canEdit && approval.status === 'pending'" ref="form" :send="send">
      <TextField v-model="comment" type="textarea" field="comment" :label="t.comment" />
      <template #actions="{ isBusy }">
        <div class="row">
          <NButton type="primary" :disabled="isBusy" @click="decide('approve')">{{ t.approve }}</NButton>
          <NButton :disabled="isBusy" @click="decide('reject')">{{ t.reject }}</NButton>
          <span class="small muted">{{ isModels ? t.agentIsTold : t.effect }}</span>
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

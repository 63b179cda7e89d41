<script setup lang="ts">
import { ShieldAlert, Timer } from '@lucide/vue'
import { useTimestamp } from '@vueuse/core'
import { NButton, NInput } from 'naive-ui'
import { computed, onUnmounted, ref } from 'vue'
import { approvalsOnScreen } from '@/alerts/onScreen'
import { api, everything } from '@/api'
import { canEdit } from '@/api/space'
import type { Schemas } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import { formatTime } from '@/common/format'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import { useSkills } from '@/common/skills'
import { texts } from '@/language'
import { readRequest } from '@/monitor/question'
import CallArguments from './CallArguments.vue'

/** With no `skill`, it asks whether the turn may go on. */
const props = defineProps<{ id: string; skill?: string; values?: unknown }>()

const t = texts({
  title: (tool: string) => [`Allow “${tool}”?`, `允许“${tool}”吗？`],
  goOn: ['Let it go on?', '允许它继续吗？'],
  left: (time: string) => [`${time} left`, `剩余 ${time}`],
  expiry: (time: string) => [`It counts as rejected at ${time}`, `到 ${time} 仍未处理即视为驳回`],
  why: ['Why reject it? (optional)', '驳回原因（选填）'],
  approve: ['Approve', '同意'],
  reject: ['Reject', '驳回'],
})

const [{ titleOf }, { attempt }, now] = [useSkills(), useFeedback(), useTimestamp({ interval: 1000 })]
const [comment, isDecided] = [ref(''), ref(false)]
const load = useLoad(async () => {
  const pending = await everything((query) => api.get('/approvals', { params: { query } }))
  return pending.find(({ id }) => id === props.id) ?? null
})
const title = computed(() => (props.skill === undefined ? t.goOn : t.title(titleOf(props.skill))))
const question = computed(() => load.data && readRequest(load.data.message).question)

approvalsOnScreen.add(props.id)
onUnmounted(() => approvalsOnScreen.delete(props.id))

/** `4:59`, or `23:59:59`. */
function timeLeft(until: string): string {
  const left = new Date(Math.max(Date.parse(until) - now.value, 0))
  return left.toISOString().replace(/^.*T(00:)?0?|\..*/g, '')
}

async function decide(decision: Schemas['Verdict']) {
  const body = { decision, comment: comment.value.trim() || null }
  isDecided.value = true
  isDecided.value = await attempt(() => api.post('/approvals/{id}', { params: { path: { id: props.id } }, body }))
}
</script>

<template>
  <section class="approval" :aria-label="title">
    <header class="row">
      <ShieldAlert :size="17" />
      <strong>{{ title }}</strong>
      <code class="grow clip faint">{{ titleOf(skill) === skill ? '' : skill }}</code>
      <span v-if="load.data" class="row small left" role="timer" :title="t.expiry(formatTime(load.data.expires_at))">
        <Timer :size="14" />{{ t.left(timeLeft(load.data.expires_at)) }}
      </span>
    </header>
    <p v-if="question" class="question">{{ question }}</p>
    <CallArguments v-if="skill !== undefined" :skill="skill" :values="values" />
    <LoadState v-if="load.error" :load="load" />
    <div v-else-if="canEdit" class="row wrap">
      <NInput v-model:value="comment" class="why" :placeholder="t.why" :input-props="{ 'aria-label': t.why }" />
      <div class="row verdicts">
        <NButton :disabled="isDecided || !load.data" @click="decide('reject')">{{ t.reject }}</NButton>
        <NButton type="primary" :disabled="isDecided || !load.data" @click="decide('approve')">{{ t.approve }}</NButton>
      </div>
    </div>
  </section>
</template>

<style scoped>
.approval {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 10px;
  padding: 12px 14px;
  border: 1px solid var(--warn);
  border-radius: 10px;
  background: var(--surface);
  box-shadow: 0 0 0 3px var(--warn-soft);
}
header > svg,
.left {
  color: var(--warn);
}
strong {
  font-weight: 600;
  overflow-wrap: anywhere;
}
.left {
  flex: none;
  gap: 4px;
  font-variant-numeric: tabular-nums;
}
.question {
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
.why {
  flex: 1 1 180px;
}
.verdicts {
  margin-left: auto;
}
</style>

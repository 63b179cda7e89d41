<script setup lang="ts">
import { AlarmClockOff, CircleX, Volume2 } from '@lucide/vue'
import { NButton, NDropdown } from 'naive-ui'
import { computed, ref } from 'vue'
import { api } from '@/api'
import { canEdit } from '@/api/space'
import type { Schemas } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import { formatTime } from '@/common/format'
import FormDialog from '@/common/FormDialog.vue'
import TextField from '@/common/TextField.vue'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import { describeFailure } from '@/language/server/failure'
import { words } from '@/language/words'
import DeliveryList from './DeliveryList.vue'

const props = defineProps<{ alert: Schemas['Alert']; members: { id: string; name: string }[] }>()
const emit = defineEmits<{ changed: [] }>()

const t = texts({
  open: ['New', '待处理'],
  acknowledged: ['Acknowledged', '已确认'],
  closed: ['Closed', '已关闭'],
  recovered: ['Recovered', '已恢复'],
  failing: (count: number) => (count > 1 ? [`Failed ${count} times`, `已失败 ${count} 次`] : ['Failed', '执行失败']),
  overdue: (count: number) =>
    count > 1 ? [`Overdue ${count} times`, `已 ${count} 次未按时完成`] : ['Overdue', '未按时完成'],
  raised: (at: string) => [`Raised ${at}`, `告警于 ${at}`],
  latest: (at: string) => [`Latest ${at}`, `最近一次 ${at}`],
  recoveredAt: (at: string) => [`Recovered ${at}`, `恢复于 ${at}`],
  acknowledgedBy: (name: string) => [`Acknowledged by ${name}`, `确认人：${name}`],
  assignedTo: (name: string) => [`Assigned to ${name}`, `负责人：${name}`],
  closedBy: (name: string) => [`Closed by ${name}`, `关闭人：${name}`],
  sounds: ['It sounds until it is acknowledged', '确认之前会持续响铃'],
  acknowledge: ['Acknowledge', '确认'],
  assign: ['Assign', '指派'],
  nobody: ['Nobody', '不指派'],
  close: ['Close the alert', '关闭告警'],
  note: ['Note', '处理说明'],
  noteHint: ['What was wrong, and what was done', '原因是什么，做了什么处理'],
})

const { attempt } = useFeedback()
const [isClosing, note] = [ref(false), ref('')]
const params = computed(() => ({ path: { id: props.alert.id } }))
const changed = () => emit('changed')

const acknowledge = () => attempt(() => api.post('/alerts/{id}/acknowledge', { params: params.value })).then(changed)
const assign = (id: string) =>
  attempt(() => api.post('/alerts/{id}/assign', { params: params.value, body: { user: id || null } })).then(changed)
const close = () => api.post('/alerts/{id}/close', { params: params.value, body: { note: note.value } }).then(changed)

const assignees = computed(() => [
  ...props.members.map(({ id, name }) => ({ key: id, label: name })),
  { key: '', label: t.nobody, show: !!props.alert.assignee },
])

const tone = computed(() => {
  const { status, recovered_at } = props.alert
  return recovered_at ? 'good' : ({ open: 'bad', acknowledged: 'warn', closed: 'idle' } as const)[status]
})

const facts = computed(() => {
  const { raised_at, last_at, count, recovered_at, acknowledged_by, assignee, closed_by } = props.alert
  return [
    t.raised(formatTime(raised_at)),
    count > 1 && t.latest(formatTime(last_at)),
    recovered_at && t.recoveredAt(formatTime(recovered_at)),
    acknowledged_by && t.acknowledgedBy(acknowledged_by.name),
    assignee && t.assignedTo(assignee.name),
    closed_by && t.closedBy(closed_by.name),
  ].filter(Boolean)
})
</script>

<template>
  <article class="card alert" :aria-label="alert.subject">
    <component :is="alert.kind === 'overdue' ? AlarmClockOff : CircleX" :size="20" :color="`var(--${tone})`" />
    <div class="grow body">
      <div class="row wrap">
        <RouterLink class="subject" :to="alert.run ? `/runs/${alert.run}` : `/tasks/${alert.task}?tab=slots`">
          {{ alert.subject }}
        </RouterLink>
        <span class="muted">{{ t[alert.kind](alert.count) }}</span>
        <ToneTag :tone="tone">{{ alert.recovered_at ? t.recovered : t[alert.status] }}</ToneTag>
        <span v-if="alert.sound && alert.status === 'open'" class="row bad" :title="t.sounds"
          ><Volume2 :size="15"
        /></span>
      </div>
      <p class="message">{{ describeFailure(alert.message) }}</p>
      <p v-if="alert.note" class="note">{{ alert.note }}</p>
      <p class="small muted">{{ facts.join(' · ') }}</p>
      <DeliveryList v-if="alert.deliveries.length" :deliveries="alert.deliveries" @changed="changed" />
    </div>
    <div v-if="canEdit && alert.status !== 'closed'" class="row actions">
      <NButton v-if="alert.status === 'open'" size="small" type="primary" secondary @click="acknowledge">
        {{ t.acknowledge }}
      </NButton>
      <NDropdown trigger="click" :options="assignees" @select="assign">
        <NButton size="small">{{ t.assign }}</NButton>
      </NDropdown>
      <NButton size="small" @click="isClosing = true">{{ words.close }}</NButton>
    </div>
    <FormDialog v-if="isClosing" :title="t.close" :action="t.close" :send="close" @close="isClosing = false">
      <TextField v-model="note" type="textarea" :label="t.note" field="note" :placeholder="t.noteHint" />
    </FormDialog>
  </article>
</template>

<style scoped>
.alert {
  display: flex;
  gap: 12px;
  padding: 12px 16px;
}
.lucide {
  margin-top: 1px;
}
.body {
  display: grid;
  gap: 3px;
  overflow-wrap: anywhere;
}
.subject {
  color: inherit;
  font-weight: 600;
}
.subject:hover {
  color: var(--accent);
}
.message {
  max-height: 6.2em;
  overflow: auto;
  font-size: 13px;
}
.note {
  padding-left: 10px;
  border-left: 2px solid var(--line);
  font-size: 13px;
  white-space: pre-wrap;
}
.actions {
  align-self: center;
}
</style>

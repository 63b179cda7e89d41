<script setup lang="ts">
import { Lightbulb } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { shallowRef } from 'vue'
import { api } from '@/api'
import { canEdit } from '@/api/space'
import type { List } from '@/api/types'
import EmptyState from '@/common/EmptyState.vue'
import { useFeedback } from '@/common/feedback'
import type { Load } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import ToneTag from '@/common/ToneTag.vue'
import { texts, type Pair } from '@/language'
import RelativeTime from '@/tasks/list/RelativeTime.vue'
import AskedLines from './AskedLines.vue'
import EntryCard from './EntryCard.vue'
import { timesOf, type Draft, type Suggestion } from './experience'
import NoteDialog from './NoteDialog.vue'
import PatternDialog from './PatternDialog.vue'

const props = defineProps<{ load: Load<List<Suggestion>> }>()

const t = texts({
  review: ['Review and apply', '查看并应用'],
  apply: ['Apply', '应用'],
  applied: ['Applied', '已应用'],
  dismiss: ['Dismiss', '忽略'],
  dismissTitle: ['Dismiss this suggestion?', '忽略这条建议？'],
  forGood: ['It will not come back, even if the same thing happens again.', '即使同样的情况再次发生，它也不会再出现。'],
  title: ['Add this note?', '添加这条注意事项？'],
  quoted: [
    'The error in it may have come from outside. Agents take a note as your instruction, so remove whatever you do not mean, and say what they should do instead.',
    '其中的错误信息可能来自外部。智能体会把注意事项当作你的指示，所以请删去不是你本意的内容，并写明应该怎么做。',
  ],
  pattern: (pattern: string) => [
    `Have the guard ask a person before each call of ${pattern}.`,
    `让护栏在每次调用 ${pattern} 之前先请人审批。`,
  ],
  none: ['There are no suggestions', '暂无建议'],
  hint: [
    'One appears when the same error happens twice, when a destructive call fails that the guard does not cover, and when you correct an agent.',
    '同一个错误出现两次、护栏未覆盖的破坏性调用失败，或者你纠正了智能体之后，这里就会出现建议。',
  ],
})
const ruleNames = texts({
  repeated_failure: ['Keeps failing', '反复失败'],
  repeated_validation_error: ['Keeps being called wrongly', '反复调用有误'],
  unguarded_call: ['Destructive and unguarded', '破坏性调用未受护栏保护'],
  correction: ['Your correction', '你的纠正'],
} satisfies Record<Suggestion['rule'], Pair>)

const { attempt, confirm, success } = useFeedback()
/** As it was when it was opened, whatever the list has loaded since. */
const opened = shallowRef<Suggestion>()
const isPattern = ({ rule }: Suggestion) => rule === 'unguarded_call'

async function apply(body: Draft) {
  await api.post('/suggestions/{id}/apply', { params: { path: { id: opened.value!.id } }, body })
  success(t.applied)
  await props.load.reload()
}

async function dismiss({ id }: Suggestion) {
  if (!(await confirm(t.dismissTitle, t.forGood, t.dismiss))) return
  await attempt(() => api.post('/suggestions/{id}/dismiss', { params: { path: { id } } }))
  await props.load.reload()
}
</script>

<template>
  <LoadState :load="load">
    <template #empty><EmptyState class="card" :icon="Lightbulb" :title="t.none" :hint="t.hint" /></template>
    <template #default="{ data }">
      <EntryCard
        v-for="it in data.items"
        :key="it.id"
        :skill="it.skill"
        :agent="it.agent"
        :text="isPattern(it) ? t.pattern(it.text) : it.text"
      >
        <template #tag>
          <ToneTag :tone="it.rule === 'correction' ? 'accent' : 'warn'">{{ ruleNames[it.rule] }}</ToneTag>
        </template>
        <AskedLines :situations="it.incident.situations.slice(0, 1)" />
        <template #facts>{{ timesOf(it.count) }} · <RelativeTime :at="it.incident.last_at" /></template>
        <template v-if="canEdit" #actions>
          <NButton size="small" @click="dismiss(it)">{{ t.dismiss }}</NButton>
          <NButton size="small" type="primary" @click="opened = it">{{ t.review }}</NButton>
        </template>
      </EntryCard>
    </template>
  </LoadState>
  <PatternDialog
    v-if="opened && isPattern(opened)"
    :pattern="opened.text"
    :action="t.apply"
    :save="apply"
    @close="opened = undefined"
  />
  <NoteDialog
    v-else-if="opened"
    :title="t.title"
    :action="t.apply"
    :note="opened"
    :warning="opened.rule === 'correction' ? undefined : t.quoted"
    :save="apply"
    @close="opened = undefined"
  />
</template>

<script setup lang="ts">
import { ShieldCheck, Trash2 } from '@lucide/vue'
import { refDebounced } from '@vueuse/core'
import { NButton } from 'naive-ui'
import { computed, ref, useId } from 'vue'
import AgentSelect from '@/agents/AgentSelect.vue'
import { api } from '@/api'
import { canEdit } from '@/api/space'
import EmptyState from '@/common/EmptyState.vue'
import { useFeedback } from '@/common/feedback'
import IconButton from '@/common/IconButton.vue'
import { usePages } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import SearchBox from '@/common/SearchBox.vue'
import type { Tone } from '@/common/theme'
import ToneTag from '@/common/ToneTag.vue'
import { shared } from '@/configuration/words'
import { texts } from '@/language'
import { describeFailure } from '@/language/server/failure'
import { words } from '@/language/words'
import ChoiceSelect from '@/schema/ChoiceSelect.vue'
import RelativeTime from '@/tasks/list/RelativeTime.vue'
import AskedLines from './AskedLines.vue'
import EntryCard from './EntryCard.vue'
import { kindNames, timesOf, type Incident } from './experience'

const emit = defineEmits<{ deleted: [] }>()

const t = texts({
  search: ['Search incidents', '搜索事件'],
  kinds: ['All kinds', '全部类型'],
  agents: ['All agents', '全部智能体'],
  run: ['Steps and log', '步骤与日志'],
  clear: ['Delete these', '删除这些事件'],
  deleteOne: ['Delete this incident?', '删除这条事件？'],
  deleteAll: ['Delete all the incidents that match?', '删除符合条件的全部事件？'],
  consequence: [
    'Agents will no longer be reminded of this. Notes stay.',
    '智能体将不再收到相关提醒。注意事项不受影响。',
  ],
  none: ['Nothing has gone wrong yet', '还没有事件'],
  hint: [
    'Failed calls show up here, as does what you tell an agent with “Remember this” under its answer.',
    '失败的调用，以及你在回答下方用“记入经验”告诉智能体的话，都会显示在这里。',
  ],
})

const TONES: Record<Incident['kind'], Tone> = {
  skill_failure: 'bad',
  validation_error: 'warn',
  guard_block: 'warn',
  user_correction: 'accent',
  embedding_outage: 'idle',
}

const { attempt, confirm } = useFeedback()
const [search, kind, agent] = [ref(''), ref<Incident['kind'] | null>(null), ref<string | null>(null)]
const [typed, agentId] = [refDebounced(search, 250), useId()]
const kinds = computed(() => Object.entries(kindNames).map(([value, label]) => ({ value, label })))
const query = computed(() => ({
  search: typed.value || undefined,
  kind: kind.value ?? undefined,
  agent: agent.value ?? undefined,
}))
const isFiltered = computed(() => Object.values(query.value).some(Boolean))
const incidents = usePages((paging) => api.get('/incidents', { params: { query: { ...query.value, ...paging } } }), {
  on: query,
  every: 5000,
})

const wordsOf = ({ kind, message }: Incident) => (kind === 'user_correction' ? message : describeFailure(message))

/** That one, or else all that match. */
async function remove(id?: string) {
  if (!(await confirm(id ? t.deleteOne : t.deleteAll, t.consequence, words.delete))) return
  await attempt(() =>
    id
      ? api.delete('/incidents/{id}', { params: { path: { id } } })
      : api.delete('/incidents', { params: { query: query.value } }),
  )
  emit('deleted')
  await incidents.reload()
}
</script>

<template>
  <div class="row wrap filters">
    <div><SearchBox v-model="search" :label="t.search" /></div>
    <div>
      <ChoiceSelect v-model:value="kind" clearable :label="t.kinds" :options="kinds" :placeholder="t.kinds" />
    </div>
    <AgentSelect :id="agentId" v-model="agent" :placeholder="t.agents" />
    <NButton v-if="canEdit" :disabled="!incidents.data?.items.length" @click="remove()">{{ t.clear }}</NButton>
    <label :for="agentId" hidden>{{ t.agents }}</label>
  </div>
  <LoadState :load="incidents">
    <template #empty>
      <EmptyState v-if="isFiltered" class="card" :icon="ShieldCheck" :title="shared.noMatch" />
      <EmptyState v-else class="card" :icon="ShieldCheck" :title="t.none" :hint="t.hint" />
    </template>
    <template #default="{ data }">
      <EntryCard v-for="it in data.items" :key="it.id" :skill="it.skill" :agent="it.agent" :text="wordsOf(it)">
        <template #tag>
          <ToneTag :tone="TONES[it.kind]">{{ kindNames[it.kind] }}</ToneTag>
        </template>
        <AskedLines :situations="it.situations" />
        <template #facts>{{ timesOf(it.count) }} · <RelativeTime :at="it.last_at" /></template>
        <template #actions>
          <RouterLink v-if="it.run" class="small" :to="`/runs/${it.run}`">{{ t.run }}</RouterLink>
          <IconButton v-if="canEdit" :icon="Trash2" :label="words.delete" @click="remove(it.id)" />
        </template>
      </EntryCard>
    </template>
  </LoadState>
</template>

<style scoped>
.filters > div {
  flex: 1 1 160px;
  min-width: 0;
}
</style>

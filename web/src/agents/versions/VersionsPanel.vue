<!-- An agent's history. Choosing a version shows what it changed; any other can then be put beside it. -->
<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { api } from '@/api'
import { isAdmin } from '@/api/login'
import { canEdit } from '@/api/space'
import { useFeedback } from '@/common/feedback'
import { formatTime } from '@/common/format'
import { usePages } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PanelCard from '@/common/PanelCard.vue'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import { describeFailure } from '@/language/server/failure'
import ChoiceSelect from '@/schema/ChoiceSelect.vue'
import PruneDialog from './PruneDialog.vue'
import VersionChanges from './VersionChanges.vue'
import { sourceNames, versionWords } from './versions'

const props = defineProps<{ agent: string }>()
const emit = defineEmits<{ changed: [] }>()

const t = texts({
  title: ['Versions', '历史版本'],
  current: ['Current', '当前'],
  safety: ['Safety change', '安全变更'],
  against: ['Compared with', '对比版本'],
  nothing: ['Nothing: show all of it', '不对比，显示全文'],
  rollBack: ['Roll back to this version', '回滚到此版本'],
  sure: (number: number) => [`Roll back to version ${number}?`, `回滚到第 ${number} 版？`],
  kept: [
    'Its soul, settings and rules are saved as a new version, and the others stay in the history. Safety rules stay as they are now.',
    '该版本的角色定位、设置和规则将保存为一个新版本，其他版本仍会保留。安全规则保持现状，不随之回滚。',
  ],
  confirm: ['Roll back', '回滚'],
  keptSafety: (rules: string[]) => [
    `These safety rules stay as they were before the rollback: “${rules.join('”, “')}”`,
    `以下安全规则没有随之回滚，仍然有效：“${rules.join('”“')}”`,
  ],
  done: (number: number) => [`Rolled back to version ${number}`, `已回滚到第 ${number} 版`],
})

const { attempt, confirm } = useFeedback()
const path = { id: props.agent }
const versions = usePages((query) => api.get('/agents/{id}/versions', { params: { path, query } }))
const items = computed(() => versions.data?.items ?? [])

const NOTHING = 0
const [picked, pickedOther] = [ref<number>(), ref<number>()]
const chosen = computed(() => items.value.find(({ number }) => number === picked.value) ?? items.value[0])
const others = computed(() =>
  items.value.map(({ number }) => number).filter((number) => number !== chosen.value?.number),
)
const other = computed(
  () => pickedOther.value ?? others.value.find((number) => number < chosen.value!.number) ?? NOTHING,
)
const options = computed(() => [
  ...others.value.map((value) => ({ value, label: versionWords.version(value) })),
  { value: NOTHING, label: t.nothing },
])
const keptSafety = ref<string[]>([])
const isPruning = ref(false)

function pick(number?: number) {
  ;[picked.value, pickedOther.value, keptSafety.value] = [number, undefined, []]
}

async function reload() {
  pick()
  await versions.reload()
}

async function rollBack(number: number) {
  if (!(await confirm(t.sure(number), t.kept, t.confirm))) return
  await attempt(async () => {
    const made = await api.post('/agents/{id}/versions/{number}/rollback', { params: { path: { ...path, number } } })
    emit('changed')
    await reload()
    keptSafety.value = made.kept_safety
  }, t.done(number))
}
</script>

<template>
  <div class="versions">
    <PanelCard :title="t.title">
      <template #aside>
        <NButton v-if="isAdmin" size="small" quaternary @click="isPruning = true">{{ versionWords.prune }}</NButton>
      </template>
      <div class="list">
        <LoadState :load="versions">
          <button
            v-for="(item, index) in items"
            :key="item.number"
            class="plain version"
            :aria-pressed="item === chosen"
            @click="pick(item.number)"
          >
            <span class="row wrap">
              <strong>{{ versionWords.version(item.number) }}</strong>
              <ToneTag v-if="!index" tone="accent">{{ t.current }}</ToneTag>
              <ToneTag v-if="item.safety" tone="bad">{{ t.safety }}</ToneTag>
            </span>
            <span class="clip">{{ describeFailure(item.summary) }}</span>
            <span class="small muted">
              {{ [formatTime(item.at), item.author, sourceNames[item.source]].filter(Boolean).join(' · ') }}
            </span>
          </button>
        </LoadState>
      </div>
    </PanelCard>
    <PanelCard v-if="chosen" :title="versionWords.version(chosen.number)">
      <template #aside>
        <NButton
          v-if="canEdit && chosen !== items[0]"
          size="small"
          type="primary"
          secondary
          @click="rollBack(chosen.number)"
        >
          {{ t.rollBack }}
        </NButton>
      </template>
      <NAlert v-if="keptSafety.length" type="info" class="summary">{{ t.keptSafety(keptSafety) }}</NAlert>
      <p class="summary">{{ describeFailure(chosen.summary) }}</p>
      <div class="row wrap" role="group" :aria-label="t.against">
        <span class="muted">{{ t.against }}</span>
        <ChoiceSelect
          class="other"
          :value="other"
          :options="options"
          :label="t.against"
          @update:value="pickedOther = $event"
        />
      </div>
      <VersionChanges
        :key="`${other} ${chosen.number}`"
        :agent="agent"
        :numbers="[chosen.number, other].filter(Boolean)"
      />
    </PanelCard>
    <PruneDialog v-if="isPruning" :agent="agent" @pruned="reload" @close="isPruning = false" />
  </div>
</template>

<style scoped>
.versions {
  display: grid;
  grid-template-columns: 360px minmax(0, 1fr);
  gap: 14px;
  align-items: start;
}
.list {
  max-height: 60vh;
  margin-inline: -8px;
  overflow: auto;
}
.version {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  width: 100%;
  padding: 7px 8px;
  border-radius: 6px;
  outline-offset: -2px !important;
}
.version:hover {
  background: var(--sunken);
}
.version[aria-pressed='true'] {
  background: var(--accent-soft);
}
strong {
  font-weight: 500;
}
.summary {
  overflow-wrap: anywhere;
}
.other {
  width: 210px;
}
@media (max-width: 1000px) {
  .versions {
    grid-template-columns: minmax(0, 1fr);
  }
  .list {
    max-height: 30vh;
  }
}
</style>

<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui'
import { computed, useTemplateRef } from 'vue'
import { describeProblem } from '@/api/error'
import { canChange } from '@/api/space'
import LoadState from '@/common/LoadState.vue'
import LockedNote from '@/common/LockedNote.vue'
import PanelCard from '@/common/PanelCard.vue'
import { provideProblems } from '@/common/problems'
import { guardUnsaved } from '@/common/unsaved'
import ConflictDialog from '@/editor/ConflictDialog.vue'
import { useTaskDraft } from '@/editor/draft'
import { plural, texts } from '@/language'
import { words } from '@/language/words'
import AlertFields from '../settings/AlertFields.vue'
import BasicFields from '../settings/BasicFields.vue'
import InputList from '../settings/InputList.vue'
import PolicyFields from '../settings/PolicyFields.vue'
import { sectionNames } from '../settings/sections'
import TriggerList from '../settings/TriggerList.vue'
import { useSaving } from './saving'
import SecretDialog from './SecretDialog.vue'
import StepsSection from './StepsSection.vue'

const props = defineProps<{ id?: string }>()

const t = texts({
  draft: ['Save as draft', '存为草稿'],
  start: ['Save and start', '保存并启动'],
  running: ['It is running: changes apply from its next run.', '任务运行中，修改将从下一次执行起生效。'],
  toMend: (count: number) => [`${plural(count, 'thing')} to put right`, `有 ${count} 处需要修改`],
})

const draft = useTaskDraft(props.id)
guardUnsaved(() => draft.isChanged)

const page = useTemplateRef('page')
function showFault() {
  const fault = page.value?.querySelector('.faulty, .homeless')
  fault?.scrollIntoView({ block: 'center' })
  fault?.querySelector<HTMLElement>('input, textarea')?.focus({ preventScroll: true })
}

const { busyWith, problems, secretOf, save, finish, secretSeen } = useSaving(draft, showFault)
const homeless = provideProblems(() => problems.value)

const isStarted = computed(() => draft.task?.state === 'started')
const canStart = computed(() => !isStarted.value && !!draft.document.triggers?.length)
</script>

<template>
  <div ref="page" class="task-form">
    <LoadState :load="draft.load">
      <div class="page">
        <NAlert v-if="homeless.length" type="error" class="homeless">
          <p v-for="(problem, index) in homeless" :key="index">{{ describeProblem(problem) }}</p>
        </NAlert>
        <div class="columns">
          <div class="stack">
            <PanelCard :title="sectionNames.basics"><BasicFields v-model="draft.document" /></PanelCard>
            <PanelCard :title="sectionNames.triggers">
              <TriggerList v-model="draft.document" :task="draft.task" />
            </PanelCard>
          </div>
          <div class="stack">
            <StepsSection
              v-model="draft.document"
              :task="draft.task"
              :warnings="draft.warnings"
              :is-changed="draft.isChanged"
              :is-leaving="busyWith === 'arrange'"
              @arrange="save('arrange')"
            />
            <PanelCard :title="sectionNames.inputs"><InputList v-model="draft.document" /></PanelCard>
          </div>
          <PanelCard :title="sectionNames.policy"><PolicyFields v-model="draft.document" /></PanelCard>
          <PanelCard :title="sectionNames.alerts"><AlertFields v-model="draft.document" /></PanelCard>
        </div>
      </div>
      <footer v-if="!canChange(draft.task)" class="row"><LockedNote needs="admin" /></footer>
      <footer v-else class="row">
        <div class="grow" aria-live="polite">
          <NButton v-if="problems.length" text type="error" @click="showFault">{{ t.toMend(problems.length) }}</NButton>
          <span v-else-if="isStarted" class="muted">{{ t.running }}</span>
        </div>
        <NButton quaternary @click="$router.push('/tasks')">{{ words.cancel }}</NButton>
        <NButton v-if="!isStarted" :loading="busyWith === 'draft'" @click="save('draft')">{{ t.draft }}</NButton>
        <NButton :type="canStart ? 'default' : 'primary'" :loading="busyWith === 'save'" @click="save('save')">
          {{ words.save }}
        </NButton>
        <NButton v-if="canStart" type="primary" :loading="busyWith === 'start'" @click="save('start')">
          {{ t.start }}
        </NButton>
      </footer>
    </LoadState>
    <ConflictDialog :draft="draft" @saved="finish" />
    <SecretDialog v-if="secretOf" :task="secretOf" @close="secretSeen" />
  </div>
</template>

<style scoped>
.task-form {
  display: flex;
  flex-direction: column;
  height: 100%;
}
.page {
  flex: 1;
  width: 100%;
  max-width: none;
  padding-inline: max(20px, 50% - 700px);
  overflow: auto;
}
.columns {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(480px, 100%), 1fr));
  gap: 14px;
}
.stack > :last-child {
  flex: 1;
}
footer {
  padding: 10px max(20px, 50% - 700px);
  border-top: 1px solid var(--line);
  background: var(--surface);
}
</style>

<!-- The form of the selected step, or the task's settings when its trigger is selected. -->
<script setup lang="ts">
import { BookmarkPlus, CopyPlus, Trash2, X } from '@lucide/vue'
import { NAlert } from 'naive-ui'
import { computed, onErrorCaptured, ref, useTemplateRef, watch } from 'vue'
import { describeProblem } from '@/api/error'
import type { StepDocument, TaskDocument } from '@/api/types'
import IconButton from '@/common/IconButton.vue'
import { provideProblems } from '@/common/problems'
import { iconFor, titleOf } from '@/graph/describe'
import { HEADS, type Lane } from '@/graph/model'
import { stable } from '@/graph/values'
import { texts } from '@/language'
import StepForm from '@/steps/StepForm.vue'
import TaskSettings from '@/tasks/TaskSettings.vue'
import BranchForm from './BranchForm.vue'
import { useEditor } from './editor'
import { updateStep } from './edits'
import type { Finding } from './findings'
import { savedWords } from './saved/saved'
import SaveStepDialog from './saved/SaveStepDialog.vue'

defineEmits<{ duplicate: []; remove: []; close: [] }>()

const t = texts({
  task: ['Task settings', '任务设置'],
  step: ['Step settings', '步骤设置'],
  duplicate: ['Duplicate the step', '复制步骤'],
  remove: ['Delete the step', '删除步骤'],
  close: ['Close the panel', '关闭面板'],
  broken: [
    'Part of this cannot be shown as a form. Check it in the YAML view.',
    '部分内容无法用表单显示，请在 YAML 视图中检查。',
  ],
})

const editor = useEditor()
const { draft, history } = editor
const body = useTemplateRef('body')
const node = computed(() => (editor.node?.step ? editor.node : undefined))

/** A step's form knows nothing of arms, so a step can be tested whichever way its branch last went. */
const withoutArms = computed((): TaskDocument => {
  const nodes = [...(editor.graph?.values() ?? [])]
  const stepsOf = (name: Lane) => nodes.flatMap(({ lane, step }) => (lane === name && step) || [])
  return { ...draft.document, steps: stepsOf('steps'), on_failure: stepsOf('on_failure') }
})

const findings = computed<Finding[]>((old) =>
  stable(
    editor.findings.filter(({ key, field }) => key === editor.selected && field !== 'steps'),
    old,
  ),
)
const homeless = provideProblems(() => findings.value)

/** Typing in one box is one change to undo, and each click is its own. */
function change(next: TaskDocument) {
  const box = document.activeElement
  if (box?.matches('input, textarea, [contenteditable]')) history.type(next, box)
  else draft.document = next
}

function changeStep(step: StepDocument) {
  if (node.value) change(updateStep(draft.document, node.value, step))
}

const isSaving = ref(false)
const isBroken = ref(false)
onErrorCaptured(() => void (isBroken.value = true))

watch(
  () => editor.selected,
  () => {
    isBroken.value = false
    body.value?.scrollTo(0, 0)
  },
)

/** A field is found by the problem that it shows, and a webhook's secret is the last box that cannot be typed in. */
function elementAt(field: string): Element | undefined {
  const all = (selector: string) => [...(body.value?.querySelectorAll(selector) ?? [])]
  if (field === 'webhook') return all('.mono input[readonly]').at(-1)
  const finding = findings.value.find((each) => each.field === field)
  return finding && all('[role=alert]').find(({ textContent }) => textContent?.includes(describeProblem(finding)))
}

// A new loop's problem arrives a moment after it is asked for.
watch(
  [() => editor.sought, findings, body],
  ([sought]) => {
    const found = sought && elementAt(sought.field)
    if (!found) return
    const field = found.closest('.form-field') ?? found
    field.scrollIntoView({ block: 'center' })
    field.querySelector<HTMLElement>('input, textarea, [contenteditable], button')?.focus({ preventScroll: true })
    editor.sought = undefined
  },
  { flush: 'post' },
)
</script>

<template>
  <aside class="side-panel" :aria-label="node ? t.step : t.task">
    <header class="row">
      <component :is="iconFor(editor.node)" v-if="editor.node" :size="16" class="muted" />
      <h2 class="grow clip">{{ node ? titleOf(node) : t.task }}</h2>
      <template v-if="node?.kind === 'step'">
        <IconButton :icon="BookmarkPlus" :label="savedWords.save" @click="isSaving = true" />
        <IconButton :icon="CopyPlus" :label="t.duplicate" @click="$emit('duplicate')" />
      </template>
      <IconButton v-if="node" :icon="Trash2" :label="t.remove" @click="$emit('remove')" />
      <IconButton :icon="X" :label="t.close" @click="$emit('close')" />
    </header>
    <div ref="body" class="stack body">
      <NAlert v-if="isBroken" type="warning">{{ t.broken }}</NAlert>
      <component
        :is="node.kind === 'branch' ? BranchForm : StepForm"
        v-if="node?.step && node.field"
        :key="node.key"
        :model-value="node.step"
        :document="withoutArms"
        :field="node.field"
        :task-id="draft.task?.id"
        @update:model-value="changeStep"
      />
      <!-- It holds a webhook's secret, which cannot be fetched again. -->
      <KeepAlive>
        <TaskSettings
          v-if="editor.selected === HEADS.steps"
          :model-value="draft.document"
          :task="draft.task"
          @update:model-value="change"
        />
      </KeepAlive>
    </div>
    <NAlert v-if="homeless.length" type="error" :bordered="false" class="homeless">
      <p v-for="(problem, index) in homeless" :key="index" class="small">{{ describeProblem(problem) }}</p>
    </NAlert>
    <SaveStepDialog v-if="isSaving && node?.step" :step="node.step" @close="isSaving = false" />
  </aside>
</template>

<style scoped>
.side-panel {
  display: flex;
  flex: none;
  flex-direction: column;
  width: min(420px, 54%);
  border-left: 1px solid var(--line);
  background: var(--surface);
}
header {
  gap: 2px;
  padding: 8px 8px 8px 16px;
  border-bottom: 1px solid var(--line);
}
h2 {
  margin-left: 6px;
}
.body {
  flex: 1;
  padding: 14px 16px 24px;
  overflow: auto;
}
.homeless {
  max-height: 25%;
  overflow: auto;
}
</style>

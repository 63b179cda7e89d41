<script setup lang="ts">
import { FileWarning } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, proxyRefs, toRef, useTemplateRef } from 'vue'
import { describeProblem } from '@/api/error'
import EmptyState from '@/common/EmptyState.vue'
import type { Editing, Note } from '@/graph/context'
import { HEADS } from '@/graph/model'
import StepGraph from '@/graph/StepGraph.vue'
import { texts } from '@/language'
import { useActions } from './actions'
import { useDragging } from './dragging'
import { useEditor } from './editor'
import { useShortcuts } from './shortcuts'
import SidePanel from './SidePanel.vue'
import StepPalette from './StepPalette.vue'

const t = texts({
  begin: [
    'Drag a skill here from the left, or click one, to add the first step.',
    '从左侧拖入或点击一个技能，添加第一个步骤。',
  ],
  misshapen: ['This task cannot be drawn as it is written', '任务目前的写法无法画成流程图'],
  why: (field: string) => [
    `${field} is missing, repeated or of the wrong kind. Fix it in the YAML view, or undo the last change.`,
    `${field} 缺失、重复或类型不对。请在 YAML 视图中改正，或撤销上一步。`,
  ],
  mend: ['Show it in YAML', '在 YAML 中查看'],
})

const editor = useEditor()
const actions = useActions()
const dragging = useDragging(() => editor.graph, actions)
const canvas = useTemplateRef('canvas')

const notes = computed(() => {
  const byKey = new Map<string, Note[]>()
  for (const { key, tone, ...problem } of editor.findings) {
    // That there are no steps is plain to see, and no fault of the trigger's.
    if (problem.field !== 'steps') byKey.set(key, [...(byKey.get(key) ?? []), { tone, text: describeProblem(problem) }])
  }
  return byKey
})

function remove(key = editor.selected) {
  const before = editor.node?.needs[0]
  if (!key || !actions.canRemove(key)) return
  actions.remove(key)
  void canvas.value?.focus(before)
}

function close() {
  void canvas.value?.focus(editor.node?.key)
  editor.selected = undefined
}

const editing: Editing = proxyRefs({
  notes,
  target: toRef(dragging, 'target'),
  isDragging: toRef(dragging, 'isDragging'),
  drag: dragging.dragStep,
  drop: dragging.dropStep,
  connect: actions.connect,
  canRemove: actions.canRemove,
  remove,
})

const hasPanel = computed(() => Boolean(editor.node?.step) || editor.node?.key === HEADS.steps)
/** The task's settings are open at first, so a click on a skill would otherwise put each step before the last. */
const place = () => (editor.selected === HEADS.steps ? undefined : editor.selected)

useShortcuts({ Delete: () => remove(), 'Ctrl+d': actions.duplicate, Escape: close }, 'input, .side-panel')
</script>

<template>
  <EmptyState
    v-if="editor.misshapen"
    role="alert"
    :icon="FileWarning"
    :title="t.misshapen"
    :hint="t.why(editor.misshapen)"
  >
    <NButton @click="editor.show(editor.misshapen)">{{ t.mend }}</NButton>
  </EmptyState>
  <div v-else class="canvas-view">
    <StepPalette
      :agent="editor.draft.document.agent"
      :class="{ crowded: hasPanel }"
      @add="actions.add($event, place())"
      @drag="dragging.hold"
    />
    <div class="grow canvas" @dragenter="dragging.hover" @dragover="dragging.hover" @drop="dragging.dropPiece">
      <StepGraph
        ref="canvas"
        v-model:selected="editor.selected"
        :document="editor.draft.document"
        :editing="editing"
        @keydown.delete.prevent.stop="remove()"
      />
      <p v-if="!editor.draft.document.steps?.length" class="begin muted">{{ t.begin }}</p>
    </div>
    <SidePanel v-show="hasPanel" @duplicate="actions.duplicate" @remove="remove()" @close="close" />
  </div>
</template>

<style scoped>
.canvas-view {
  display: flex;
}
.canvas {
  position: relative;
}
.begin {
  position: absolute;
  inset: 38% 24px auto;
  text-align: center;
  pointer-events: none;
}
</style>

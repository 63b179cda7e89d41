<!-- A task's steps as a picture, as tall as its parent. It is compact and read-only unless given `editing`. -->
<script setup lang="ts">
import { Maximize, ZoomIn, ZoomOut } from '@lucide/vue'
import { Background } from '@vue-flow/background'
import { useVueFlow, VueFlow, type NodeDragEvent, type NodeTypesObject } from '@vue-flow/core'
import '@vue-flow/core/dist/style.css'
import { computed, markRaw, nextTick, provide, proxyRefs, toRef, useId, watch } from 'vue'
import type { Step, TaskDocument } from '@/api/types'
import IconButton from '@/common/IconButton.vue'
import { isLive } from '@/common/status'
import { texts } from '@/language'
import { nodeTowards } from './arrows'
import { GRAPH_CONTEXT, type Editing } from './context'
import { useFlowNodes } from './flowNodes'
import { layOut, shapeOf, type Shape } from './layout'
import { readGraph } from './model'
import { progressOf } from './progress'
import { misshapenField } from './shape'
import StepEdges from './StepEdges.vue'
import StepNode from './StepNode.vue'
import { stable } from './values'
import { LEAST_ZOOM, useViewport } from './viewport'

const props = defineProps<{ document: TaskDocument; steps?: Step[]; editing?: Editing }>()
const selected = defineModel<string>('selected')

const t = texts({
  label: ['Steps', '步骤图'],
  zoomIn: ['Zoom in', '放大'],
  zoomOut: ['Zoom out', '缩小'],
  fit: ['Fit to view', '适应画布'],
})
const NODE_TYPES = { step: markRaw(StepNode) } as NodeTypesObject

const flow = useVueFlow(useId())
const graph = computed(() => readGraph(misshapenField(props.document) ? {} : props.document))
const shapes = computed<Shape[]>((old) => stable(shapeOf(graph.value, !props.editing), old))
const layout = computed(() => layOut(shapes.value, props.editing ? 44 : 22))
const { fit, reveal } = useViewport(flow, () => layout.value)

const place = useFlowNodes(flow, layout, selected, (key) => !!props.editing && graph.value.get(key)?.kind === 'step')

const reachable = computed(() => [...layout.value.boxes].filter(([key]) => props.editing || graph.value.get(key)?.step))
const tabStop = computed(() =>
  layout.value.boxes.has(selected.value ?? '') ? selected.value : reachable.value[0]?.[0],
)
const progress = computed(() => props.steps && progressOf(graph.value, props.steps))
const select = (key: string) => (selected.value = key)
const [document, editing] = [toRef(props, 'document'), toRef(props, 'editing')]
provide(GRAPH_CONTEXT, proxyRefs({ document, graph, selected, tabStop, progress, editing, select }))

// The view looks after itself, and follows a run, until the user moves it.
let isMoved = false
const active = computed(() => [...(progress.value ?? [])].find(([, { status }]) => isLive(status))?.[0])
function frame() {
  if (!isMoved) fit()
  reveal(selected.value ?? (isMoved ? undefined : active.value))
}
flow.onMove(({ event }) => (isMoved ||= Boolean(event.sourceEvent || props.editing?.isDragging)))
flow.onPaneReady(frame)
watch([layout, () => flow.dimensions.value.width, () => flow.dimensions.value.height], frame, { flush: 'post' })
watch(selected, (key) => reveal(key), { flush: 'post' })
watch(active, (key) => isMoved || reveal(key))

function moveView(move: () => unknown) {
  isMoved = true
  move()
}

async function focus(key = tabStop.value) {
  await nextTick()
  const nodes = flow.vueFlowRef.value?.querySelectorAll<HTMLElement>('.node') ?? []
  ;[...nodes].find((node) => node.dataset.key === key)?.focus({ preventScroll: true })
}

function onKey(event: KeyboardEvent) {
  const key = (event.target as HTMLElement).dataset.key ?? ''
  const from = layout.value.boxes.get(key)
  if (!from || !/^(Arrow.+|Enter| )$/.test(event.key)) return
  event.preventDefault()
  void focus(select(nodeTowards(event.key, from, reachable.value) ?? key))
}

flow.onNodeDrag(({ node, event }: NodeDragEvent) => {
  const pointer = 'touches' in event ? event.touches[0] : event
  if (pointer) props.editing?.drag(node.id, pointer)
})
flow.onNodeDragStop(({ node }) => {
  place(node.id)
  props.editing?.drop(node.id)
})
flow.onConnect(({ source, target }) => props.editing?.connect(source, target))
flow.onPaneClick(() => props.editing && (selected.value = undefined))

defineExpose({ focus })
</script>

<template>
  <div class="step-graph" role="group" :aria-label="t.label" @keydown="onKey">
    <VueFlow
      :node-types="NODE_TYPES"
      :min-zoom="LEAST_ZOOM"
      :max-zoom="1.5"
      :pan-on-scroll="Boolean(editing)"
      :pan-on-scroll-speed="1"
      :prevent-scrolling="Boolean(editing)"
      :zoom-on-scroll="false"
      :zoom-on-double-click="false"
      :elements-selectable="false"
      :nodes-focusable="false"
      :connect-on-click="false"
      :connection-radius="60"
      :node-drag-threshold="4"
      :delete-key-code="null"
      :selection-key-code="null"
      :multi-selection-key-code="null"
      :pan-activation-key-code="null"
      :zoom-activation-key-code="null"
      disable-keyboard-a11y
    >
      <Background v-if="editing" :gap="20" color="var(--line)" :size="2" />
      <template #zoom-pane><StepEdges :routes="layout.routes" /></template>
    </VueFlow>
    <div class="controls">
      <IconButton :icon="ZoomIn" :label="t.zoomIn" @click="moveView(flow.zoomIn)" />
      <IconButton :icon="ZoomOut" :label="t.zoomOut" @click="moveView(flow.zoomOut)" />
      <IconButton :icon="Maximize" :label="t.fit" @click="moveView(() => fit({ mustBeLegible: false }))" />
    </div>
  </div>
</template>

<style scoped>
.step-graph {
  position: relative;
  isolation: isolate;
  height: 100%;
  min-height: 200px;
}
.vue-flow {
  position: absolute;
  overflow: clip;
}
.controls {
  position: absolute;
  z-index: 5;
  bottom: 10px;
  left: 10px;
  display: flex;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--surface);
}
:deep(.vue-flow__node.dragging) {
  z-index: 1000 !important;
  opacity: 0.65;
}
:deep(.vue-flow__connection-path) {
  stroke: var(--accent);
  stroke-width: 2;
}
</style>

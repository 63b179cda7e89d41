<script setup lang="ts">
import { CircleAlert, Filter, Repeat } from '@lucide/vue'
import { Handle, Position } from '@vue-flow/core'
import { computed } from 'vue'
import { STATUS_TONES } from '@/common/status'
import StatusTag from '@/common/StatusTag.vue'
import { texts } from '@/language'
import { describeCondition, describeLoop } from '@/steps/describe'
import { useGraphContext } from './context'
import { iconFor, summaryOf, titleOf } from './describe'
import type { GraphNode } from './model'
import { stable } from './values'

defineOptions({ inheritAttrs: false })
const props = defineProps<{ id: string }>()

const t = texts({
  conditional: ['Has a condition', '有执行条件'],
  loop: (list: string) => [`For each: ${list}`, `逐项循环：${list}`],
  ended: (count: number) => [`${count} done`, `已处理 ${count} 项`],
})

const context = useGraphContext()
const node = computed<GraphNode | undefined>((old) => stable(context.graph.get(props.id), old))
const icon = computed(() => node.value && iconFor(node.value))

function describe(node: GraphNode) {
  const { step = {}, kind, key } = node
  const { document, editing, progress } = context
  const { status, ended, total } = progress?.get(key) ?? {}
  const arm = kind === 'arm' ? node.arms.at(-1) : undefined
  const isTaken = arm && progress?.get(arm.branch)?.answer === arm.side
  const notes = editing?.notes.get(key) ?? []
  return {
    kind,
    title: titleOf(node),
    summary: arm ? '' : summaryOf(node, document),
    condition: step.when == null ? undefined : describeCondition(step, document) || t.conditional,
    loop: step.for_each == null ? undefined : t.loop(describeLoop(step, document) || '…'),
    items: ended === undefined ? undefined : total === undefined ? t.ended(ended) : `${ended}/${total}`,
    status,
    notes,
    tone: notes[0]?.tone ?? (status ? STATUS_TONES[status] : isTaken ? 'good' : undefined),
    isButton: Boolean(editing || node.step),
    isTabStop: context.tabStop === key,
    marks: {
      selected: context.selected === key,
      target: editing?.target === key,
      compact: !editing,
      dim: status === 'skipped' || (progress && kind !== 'head' && !status && !isTaken),
      failure: kind === 'head' && node.lane === 'on_failure',
    },
  }
}
// Any edit reaches every node, but only one whose words have changed is drawn again.
const view = computed<ReturnType<typeof describe> | undefined>((old) => stable(node.value && describe(node.value), old))
</script>

<template>
  <template v-if="view">
    <div
      class="node"
      :class="[view.kind, view.marks]"
      :style="view.tone && { '--tone': `var(--${view.tone})` }"
      :data-key="id"
      :role="view.isButton ? 'button' : undefined"
      :aria-pressed="view.isButton ? view.marks.selected : undefined"
      :tabindex="view.isButton ? (view.isTabStop ? 0 : -1) : undefined"
      :title="
        [view.title, view.summary, view.loop, view.condition, ...view.notes.map(({ text }) => text)]
          .filter(Boolean)
          .join('\n')
      "
      @click="view.isButton && context.select(id)"
    >
      <span v-if="view.kind === 'arm'">{{ view.title }}</span>
      <div v-else class="row">
        <span class="icon"><component :is="icon" :size="16" /></span>
        <div class="grow">
          <div class="title clip">{{ view.title }}</div>
          <div class="summary small clip muted">
            <span v-if="view.notes[0]" class="note">{{ view.notes[0].text }}</span>
            <template v-else>{{ view.items ?? view.summary }}</template>
          </div>
        </div>
        <template v-if="view.marks.compact">
          <Filter v-if="view.condition" :size="12" class="muted" :aria-label="t.conditional" />
          <Repeat v-if="view.loop" :size="12" class="muted" :aria-label="view.loop" />
        </template>
        <StatusTag v-if="view.status" :status="view.status" />
        <span v-if="view.notes.length" class="note count small"><CircleAlert :size="14" />{{ view.notes.length }}</span>
      </div>
      <template v-if="!view.marks.compact">
        <div v-if="view.loop" class="badge row small">
          <Repeat :size="12" /><span class="clip">{{ view.loop }}</span>
        </div>
        <div v-if="view.condition" class="badge row small">
          <Filter :size="12" /><span class="clip">{{ view.condition }}</span>
        </div>
      </template>
    </div>
    <template v-if="!view.marks.compact">
      <Handle v-if="view.kind === 'step' || view.kind === 'branch'" type="target" :position="Position.Top" />
      <Handle v-if="view.kind === 'step' || view.kind === 'arm'" type="source" :position="Position.Bottom" />
    </template>
  </template>
</template>

<style scoped src="./node.css" />

<!-- A template's task: when it runs, and its steps in order. -->
<script setup lang="ts">
import { computed } from 'vue'
import { api } from '@/api'
import { writeJson } from '@/api/json'
import type { TaskDocument } from '@/api/types'
import { useLoad } from '@/common/load'
import { graphWords, iconFor, summaryOf, titleOf } from '@/graph/describe'
import { readGraph, type GraphNode } from '@/graph/model'
import { misshapenField } from '@/graph/shape'
import { language, say, texts } from '@/language'
import { describeCondition, describeLoop } from '@/steps/describe'
import { entriesOf } from '@/tasks/entries'
import { previewOf, type Trigger } from '@/tasks/schedule/readings'
import IconLines from './IconLines.vue'
import { spellSlots, type Slot } from './slots'

const props = defineProps<{ task: TaskDocument; slots: Slot[] }>()

const t = texts({
  steps: ['Steps', '步骤'],
  when: (condition: string) => [`Only if ${condition}`, `仅当 ${condition}`],
  each: (list: string) => [`For each of ${list}`, `对 ${list} 的每一项`],
})

/** A schedule may be written as cron, or in the other language. */
async function inWords(trigger: Trigger): Promise<Trigger> {
  if (trigger.schedule == null) return trigger
  const reading = await api.post('/schedules/preview', { body: previewOf(trigger) }).catch(() => undefined)
  return reading ? { schedule: say(reading.summary) } : trigger
}
const triggers = useLoad(() => Promise.all(entriesOf(props.task.triggers).map(inWords)), {
  on: computed(() => writeJson([props.task.triggers, language.value])),
})

function detailOf(node: GraphNode, task: TaskDocument): string {
  const { step = {}, arms, kind } = node
  const [condition, list] = [describeCondition(step, task), describeLoop(step, task)]
  const arm = arms.length && (arms.at(-1)?.side ? graphWords.yes : graphWords.no)
  const parts = [arm, kind === 'step' && condition && t.when(condition), list && t.each(list), summaryOf(node, task)]
  return parts.filter(Boolean).join(' · ')
}

const lines = computed(() => {
  if (misshapenField(props.task)) return []
  const task = { ...props.task, triggers: triggers.data ?? props.task.triggers }
  return [...readGraph(props.task).values()]
    .filter(({ kind, lane }) => kind !== 'arm' && (lane === 'steps' || task.on_failure?.length))
    .map((node) => ({
      icon: iconFor(node),
      text: spellSlots(titleOf(node), props.slots),
      detail: spellSlots(detailOf(node, task), props.slots),
    }))
})
</script>

<template>
  <IconLines :lines="lines" :label="t.steps" />
</template>

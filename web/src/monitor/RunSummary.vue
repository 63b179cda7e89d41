<script setup lang="ts">
import { computed } from 'vue'
import type { Run, TaskDocument } from '@/api/types'
import { formatCount } from '@/common/format'
import { isLive } from '@/common/status'
import StatusTag from '@/common/StatusTag.vue'
import { plural, texts } from '@/language'
import ErrorText from './ErrorText.vue'
import type { RunFeed } from './feed'
import GuardWarning from './GuardWarning.vue'
import { countItems, isFailure, progressOf } from './progress'
import RunFacts from './RunFacts.vue'
import { describeRun, outcomeOf } from './wording'

const props = defineProps<{ run: Run; feed: RunFeed; document: TaskDocument; nameOf: (step: string) => string }>()
const emit = defineEmits<{ select: [step: string] }>()

const t = texts({
  title: ['This run', '本次执行'],
  progress: ['Progress', '进度'],
  steps: (done: number, all: number) => [`${done} of ${plural(all, 'step')} done`, `已完成 ${done} / ${all} 步`],
  items: (done: number, all: number) => [
    `${formatCount(done)} of ${plural(all, 'item')}`,
    `${formatCount(done)} / ${formatCount(all)} 项`,
  ],
  show: ['Show the failed step', '查看出错的步骤'],
})

const progress = computed(() => progressOf(props.document, props.feed.steps, props.feed.loops))
const running = computed(() => props.feed.steps.filter(({ status }) => status === 'running'))

/** Those that the run went on past come into it only if no other failed. */
const failed = computed(() => {
  const all = props.feed.steps.filter(({ status }) => isFailure(status))
  const fatal = all.filter(({ id }) => props.document.steps?.some((step) => step.id === id && !step.continue_on_error))
  return fatal.length ? fatal : all
})
const headline = computed(() => {
  const names = (isLive(props.run.status) ? running : failed).value.map(({ id }) => props.nameOf(id))
  return describeRun(props.run, names)
})
const warnings = computed(() => new Set(props.feed.steps.flatMap(({ warning }) => warning ?? [])))
const loop = computed(() => running.value.map(({ id }) => props.feed.loops.get(id)).find((each) => each?.total))
</script>

<template>
  <section class="card summary" :aria-label="t.title">
    <header class="row">
      <StatusTag :status="run.status" :degraded="run.degraded" />
      <h2 class="grow">{{ headline }}</h2>
    </header>
    <div
      class="bar"
      role="progressbar"
      :aria-label="t.progress"
      :aria-valuenow="progress.percent"
      :aria-valuetext="t.steps(progress.done, progress.total)"
    >
      <div :style="{ width: `${progress.percent}%`, background: `var(--${outcomeOf(run).tone})` }" />
    </div>
    <div class="facts row wrap small muted">
      <span>{{ t.steps(progress.done, progress.total) }}</span>
      <span v-if="loop?.total">{{ t.items(countItems(loop).done, loop.total) }}</span>
      <span class="grow" />
      <RunFacts :run="run" />
    </div>
    <ErrorText v-if="run.error" :error="run.error" :name-of="nameOf" :mild="run.status === 'cancelled'">
      <button v-if="failed[0]" class="plain small link" @click="emit('select', failed[0].id)">{{ t.show }}</button>
    </ErrorText>
    <GuardWarning v-for="warning in warnings" :key="warning" :warning="warning" />
    <slot />
  </section>
</template>

<style scoped>
.summary {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 10px;
}
h2 {
  font-size: 15px;
  overflow-wrap: anywhere;
}
.bar {
  height: 6px;
  overflow: hidden;
  border-radius: 3px;
  background: var(--line);
}
.bar div {
  height: 100%;
  transition: width 0.3s;
}
.facts {
  gap: 0 14px;
  margin-top: -4px;
}
.link {
  color: var(--accent);
}
</style>

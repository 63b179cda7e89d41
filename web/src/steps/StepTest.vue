<!-- Tests the step, and shows what it last gave. -->
<script setup lang="ts">
import { Play } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, defineAsyncComponent, nextTick, useTemplateRef } from 'vue'
import type { StepDocument, TaskDocument } from '@/api/types'
import { formatRelative } from '@/common/format'
import FormDialog from '@/common/FormDialog.vue'
import { texts } from '@/language'
import InputFields from '@/monitor/InputFields.vue'
import { fileWatches } from '@/tasks/arrivals'
import { askedInputs } from '@/tasks/events'
import StepWarnings from './StepWarnings.vue'
import type { Trials } from './trials'
import TrialTrouble from './TrialTrouble.vue'
import { outputName, stepTitle } from './values/names'

const DataView = defineAsyncComponent(() => import('@/data/DataView.vue'))

const props = defineProps<{ step: StepDocument; document: TaskDocument; trials: Trials }>()

const t = texts({
  test: ['Test this step', '测试这一步'],
  withInputs: ['Test with other inputs', '换一组输入测试'],
  inputs: ['Inputs for the test', '测试用的输入'],
  go: ['Test', '测试'],
  loop: ['Only the first item is tested', '只测试第一项'],
  result: ['Result', '执行结果'],
  stale: ['The step or what it reads has changed', '此后步骤或其数据来源已修改'],
})

const section = useTemplateRef('section')
const input = computed({ get: () => props.trials.samples.input.value, set: props.trials.samples.setInput })
const sample = computed(() => {
  const [sample, outcome] = [props.trials.samples.of(props.step), props.trials.outcomes.get(props.step.id)]
  const hasNone = outcome?.error || outcome?.isSkipped || (outcome?.run && outcome.run.status !== 'succeeded')
  return sample?.status === 'succeeded' && !hasNone ? sample : undefined
})

async function test(askInput: boolean) {
  await props.trials.test(props.step, { askInput })
  await nextTick()
  section.value?.scrollIntoView({ block: 'nearest', behavior: 'smooth' })
}
</script>

<template>
  <section ref="section" class="step-test" :aria-label="t.go">
    <div class="row wrap">
      <NButton secondary type="primary" :loading="!!trials.testing" @click="test(false)">
        <template #icon><Play :size="14" /></template>
        {{ t.test }}
      </NButton>
      <NButton
        v-if="Object.keys(askedInputs(document)).length"
        quaternary
        :disabled="!!trials.testing"
        @click="test(true)"
      >
        {{ t.withInputs }}
      </NButton>
      <span v-if="step.for_each != null" class="small muted">{{ t.loop }}</span>
    </div>
    <TrialTrouble :trials="trials" :step-id="step.id" />
    <template v-if="sample">
      <StepWarnings :key="`${sample.run} ${step.id}`" :run="sample.run" :step-id="step.id" />
      <div class="row">
        <h3>{{ t.result }}</h3>
        <span class="small muted grow">{{ formatRelative(sample.at) }}</span>
        <span v-if="trials.samples.isStale(step)" class="small stale">{{ t.stale }}</span>
      </div>
      <DataView
        :key="sample.run"
        :value="sample.output"
        :name="stepTitle(step)"
        :label-of="(key) => outputName(step, key)"
        :max-height="280"
      />
    </template>
    <FormDialog
      v-if="trials.question"
      :title="t.inputs"
      :action="t.go"
      :send="trials.question.send"
      @close="trials.question?.close()"
    >
      <InputFields v-model="input" :inputs="askedInputs(document)" :watches="fileWatches(document)" />
    </FormDialog>
  </section>
</template>

<style scoped>
.step-test {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 10px;
}
h3 {
  font-size: 13px;
  font-weight: 500;
}
.stale {
  color: var(--warn);
}
</style>

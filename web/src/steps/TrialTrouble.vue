<!-- Why a step's test gave no result, or that it is still going. -->
<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui'
import { computed } from 'vue'
import { ApiError, describeError, describeProblem } from '@/api/error'
import type { Problem, StepDocument } from '@/api/types'
import { isWithin } from '@/common/problems'
import { useSkills } from '@/common/skills'
import { texts } from '@/language'
import { statusNames, words } from '@/language/words'
import { fieldsOf } from '@/schema/fields'
import { explainUnfinished } from '@/schema/unfinished'
import type { Trials } from './trials'
import { stepTitle } from './values/names'

const props = defineProps<{ trials: Trials; stepId?: string }>()

const t = texts({
  approval: ['Waiting for approval, on the Alerts page', '等待审批，请到告警页面处理'],
  at: (label: string) => [`${label}: `, `${label}：`],
  failed: ['The test failed', '测试失败'],
  refused: ['It cannot be tested yet', '暂时无法测试'],
  earlier: (step: string) => [`It needs “${step}”, which failed`, `它依赖的“${step}”测试失败`],
  lacking: (step: string) => [
    `It uses a value from “${step}”, which has not been tested.`,
    `这一步用到“${step}”的值，但该步骤还没有测试过。`,
  ],
  stale: (step: string) => [
    `It uses a value from “${step}”, whose result is out of date since your changes.`,
    `这一步用到“${step}”的值，但修改之后，该步骤的结果已过时。`,
  ],
  testFirst: (step: string) => [`Test “${step}” first`, `先测试“${step}”`],
  skipped: [
    'It was skipped, since its condition does not hold for the samples.',
    '样例数据不满足执行条件，这一步被跳过了。',
  ],
  anyway: ['Test it without the condition', '忽略条件再测试'],
})

const outcome = computed(() => props.trials.outcomes.get(props.stepId))

/** Each problem is named by its argument, which may be in another step's form. */
function describeRefusal(error: unknown, step: StepDocument): string {
  const fields = fieldsOf(useSkills().find(step.skill)?.schema ?? {})
  const describe = (problem: Problem) => {
    const field = fields.find(({ key }) => isWithin(problem.field.replace(/^.*?\.with\./, ''), key))
    return (field ? t.at(field.label) : '') + describeProblem(explainUnfinished(problem))
  }
  return (error instanceof ApiError && error.problems.map(describe).join('\n')) || describeError(error)
}

const failure = computed(() => {
  const { step, run, error } = outcome.value ?? {}
  if (!step || !(error || (run && run.status !== 'succeeded' && run.status !== 'cancelled'))) return undefined
  const message = run?.steps?.[0]?.error ?? run?.error ?? ''
  return {
    title: step.id !== props.stepId ? t.earlier(stepTitle(step)) : error ? t.refused : t.failed,
    reason: error ? describeRefusal(error, step) : describeProblem({ field: '', code: '', message, remedy: '' }),
  }
})

async function testLacking() {
  const { trials, stepId } = props
  const lacking = outcome.value!.lacking!
  trials.outcomes.delete(lacking.id)
  await trials.test(lacking)
  const first = trials.outcomes.get(lacking.id)
  if (first?.run?.status === 'succeeded') trials.outcomes.delete(stepId)
  else if (first) trials.outcomes.set(stepId, first)
}
</script>

<template>
  <div v-if="trials.run" class="row small" role="status">
    <span class="muted grow">{{
      trials.run.waiting_for === 'approval' ? t.approval : statusNames[trials.run.status]
    }}</span>
    <NButton size="tiny" @click="trials.cancel">{{ words.cancel }}</NButton>
  </div>
  <NAlert v-else-if="failure" type="error" :show-icon="false">
    <strong>{{ failure.title }}</strong>
    <p class="reason">{{ failure.reason }}</p>
  </NAlert>
  <NAlert v-else-if="outcome?.lacking" type="warning" :show-icon="false">
    <p>{{ (trials.samples.isStale(outcome.lacking) ? t.stale : t.lacking)(stepTitle(outcome.lacking)) }}</p>
    <NButton text type="primary" @click="testLacking">{{ t.testFirst(stepTitle(outcome.lacking)) }}</NButton>
  </NAlert>
  <NAlert v-else-if="outcome?.isSkipped" type="info" :show-icon="false">
    <p>{{ t.skipped }}</p>
    <NButton text type="primary" @click="trials.test(outcome.step, { ignoreCondition: true })">{{ t.anyway }}</NButton>
  </NAlert>
  <p v-else-if="outcome?.run?.status === 'cancelled'" class="small muted" role="status">{{ statusNames.cancelled }}</p>
</template>

<style scoped>
strong {
  font-weight: 500;
}
.reason {
  max-height: 110px;
  overflow-y: auto;
  font-size: 13px;
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
</style>

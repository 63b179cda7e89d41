<script setup lang="ts">
import { Check } from '@lucide/vue'
import { computed, defineAsyncComponent } from 'vue'
import type { Step } from '@/api/types'
import { formatDuration } from '@/common/format'
import { useSkills } from '@/common/skills'
import StatusTag from '@/common/StatusTag.vue'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import { statusNames } from '@/language/words'
import ErrorText from '@/monitor/ErrorText.vue'
import GuardWarning from '@/monitor/GuardWarning.vue'
import { isByRule } from '@/rules/blame'
import { iconOf } from '@/steps/skillIcons'
import { gistOf } from './arguments'
import CallApproval from './CallApproval.vue'
import CallArguments from './CallArguments.vue'
import FoldedRow from './FoldedRow.vue'

const DataView = defineAsyncComponent(() => import('@/data/DataView.vue'))

const props = defineProps<{ step: Step; name: string; values: unknown }>()

const t = texts({
  check: ['Check the answer', '检查回答'],
  arguments: ['Arguments', '参数'],
  result: ['Result', '结果'],
  rejected: ['Rejected', '已驳回'],
  denied: ['Denied by the guard', '被护栏禁止'],
  ruled: ['Stopped by a rule', '被规则阻止'],
  unmade: ['Not made', '未执行'],
  expired: ['Not approved in time', '审批已过期'],
  child: ['Open the run that it started', '查看它启动的执行'],
})

const { titleOf } = useSkills()
const isCheck = computed(() => props.name === 'agent.check')
const title = computed(() => (isCheck.value ? t.check : titleOf(props.name)))
const REFUSALS = [
  ['rejected by ', 'rejected'],
  ['nobody approved it', 'expired'],
  ['the guard', 'denied'],
  ['the checker rejected', 'unmade'],
] as const
const refusal = computed(() => {
  const { error } = props.step
  return REFUSALS.find(([start]) => error?.startsWith(start))?.[1] ?? (isByRule(error) ? 'ruled' : undefined)
})
const warning = computed(() =>
  refusal.value === 'denied' || refusal.value === 'ruled' ? props.step.error : props.step.warning,
)
</script>

<template>
  <CallApproval
    v-if="step.waiting_for === 'approval' && step.approval"
    :id="step.approval"
    :key="step.approval"
    :skill="name"
    :values="values"
  />
  <FoldedRow v-else class="call" role="group" :aria-label="title">
    <template #head>
      <component :is="iconOf(name)" :size="15" class="muted" />
      <span class="clip title">{{ title }}</span>
      <span class="grow clip muted">{{ gistOf(values) }}</span>
      <ToneTag v-if="refusal" tone="warn">{{ t[refusal] }}</ToneTag>
      <template v-else>
        <span v-if="step.duration_ms != null" class="small muted">{{ formatDuration(step.duration_ms) }}</span>
        <Check
          v-if="step.status === 'succeeded'"
          :size="15"
          class="good"
          role="img"
          :aria-label="statusNames.succeeded"
        />
        <StatusTag v-else :status="step.status" />
      </template>
    </template>
    <div class="detail">
      <template v-if="!isCheck">
        <h3 class="row small muted">
          <span class="grow">{{ t.arguments }}</span>
          <code class="clip faint">{{ name }}</code>
        </h3>
        <CallArguments :skill="name" :values="values" />
      </template>
      <h3 v-if="step.error || step.status === 'succeeded'" class="small muted">{{ t.result }}</h3>
      <ErrorText v-if="step.error" :error="step.error" :mild="!!refusal || step.status === 'cancelled'" />
      <DataView v-else-if="step.status === 'succeeded'" :value="step.output" :name="name" :max-height="300" />
      <RouterLink v-if="step.child" :to="`/runs/${step.child}`" class="small">{{ t.child }}</RouterLink>
    </div>
  </FoldedRow>
  <GuardWarning v-if="warning" class="warning" :warning="warning" />
</template>

<style scoped>
.call {
  --width: 100%;
  --padding: 7px 10px 7px 12px;
  border: 1px solid var(--line);
  border-radius: 8px;
}
.call + .call,
.warning {
  margin-top: -4px;
}
.title {
  font-weight: 500;
}
.good {
  color: var(--good);
}
.detail {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 8px;
  padding: 10px 12px 12px;
  border-top: 1px solid var(--line);
}
h3 {
  font-weight: 400;
}
</style>

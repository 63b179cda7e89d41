<!-- Everything about one step but its place in the graph. Each change emits a new step. -->
<script setup lang="ts">
import { NAlert } from 'naive-ui'
import { computed, ref } from 'vue'
import { describeProblem } from '@/api/error'
import type { StepDocument, TaskDocument } from '@/api/types'
import FormField from '@/common/FormField.vue'
import LoadState from '@/common/LoadState.vue'
import { useProblemsAt } from '@/common/problems'
import { isScript, useSkills } from '@/common/skills'
import TextField from '@/common/TextField.vue'
import { say, texts } from '@/language'
import { withKey } from '@/schema/fields'
import PairsInput from '@/schema/PairsInput.vue'
import SchemaForm from '@/schema/SchemaForm.vue'
import { describeUnfinished } from '@/schema/unfinished'
import ConditionField from './ConditionField.vue'
import FailureFields from './FailureFields.vue'
import LoopField from './LoopField.vue'
import { useStepScope } from './stepScope'
import StepTest from './StepTest.vue'
import { provideScope } from './values/scope'

const props = defineProps<{ document: TaskDocument; field: string; taskId?: string }>()
const step = defineModel<StepDocument>({ required: true })

const t = texts({
  name: ['Step name', '步骤名称'],
  params: ['Parameters', '参数'],
  paramsHelp: [
    'The script gets them together, as JSON in its first argument.',
    '全部参数合成一个 JSON，作为脚本的第一个命令行参数。',
  ],
})

const { load, find, titleOf } = useSkills()
const skill = computed(() => find(step.value.skill))
const unfinished = ref<string>()
const problems = useProblemsAt(() => props.field)
const scope = useStepScope(
  () => props.document,
  () => step.value,
  () => props.taskId,
)
provideScope(scope)

function set(key: keyof StepDocument, value: unknown) {
  step.value = withKey(step.value, key, value)
}

/** `with` has no place for what is half typed, so that stays in the form. */
function setParameters(value: unknown) {
  unfinished.value = typeof value === 'string' ? describeUnfinished(value) : undefined
  if (!unfinished.value) set('with', value)
}
</script>

<template>
  <div :key="`${step.id} ${step.skill}`" class="stack">
    <LoadState :load="load">
      <p v-if="skill" class="muted">{{ say(skill.description) }}</p>
      <NAlert v-if="problems.length" type="error" :show-icon="false">
        <p v-for="text in problems.map(describeProblem)" :key="text">{{ text }}</p>
      </NAlert>
      <TextField
        :label="t.name"
        :field="`${field}.name`"
        :placeholder="titleOf(step.skill)"
        :model-value="step.name"
        @update:model-value="set('name', $event)"
      />
      <FormField
        v-if="isScript(step.skill)"
        :label="t.params"
        :help="t.paramsHelp"
        :error="unfinished"
        :field="`${field}.with`"
      >
        <PairsInput :model-value="step.with" @update:model-value="setParameters" />
      </FormField>
      <SchemaForm
        v-else
        :schema="skill?.schema ?? {}"
        :field="`${field}.with`"
        :model-value="step.with"
        @update:model-value="set('with', $event)"
      />
      <hr />
      <LoopField v-model="step" :field="field" />
      <ConditionField :field="`${field}.when`" :model-value="step.when" @update:model-value="set('when', $event)" />
      <FailureFields v-model="step" :document="document" :field="field" />
      <hr />
      <StepTest :step="step" :document="document" :trials="scope.trials" />
    </LoadState>
  </div>
</template>

<style scoped>
hr {
  width: 100%;
  margin: 0;
  border: 0;
  border-top: 1px solid var(--line);
}
</style>

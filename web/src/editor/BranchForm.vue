<script setup lang="ts">
import { computed } from 'vue'
import type { StepDocument, TaskDocument } from '@/api/types'
import FormField from '@/common/FormField.vue'
import TextField from '@/common/TextField.vue'
import { asking, questionOf } from '@/graph/branch'
import { graphWords } from '@/graph/describe'
import { texts } from '@/language'
import { useTyping } from '@/schema/typing'
import ConditionGroup from '@/steps/ConditionGroup.vue'
import { readCondition, writeCondition } from '@/steps/conditions'
import { useStepScope } from '@/steps/stepScope'
import { provideScope } from '@/steps/values/scope'

const props = defineProps<{ document: TaskDocument; field: string; taskId?: string }>()
const step = defineModel<StepDocument>({ required: true })

const t = texts({
  about: [
    'If the condition holds, the steps under “Yes” run; if not, those under “Otherwise”. Steps below both always run.',
    '条件满足时执行“满足”下的步骤，不满足时执行“否则”下的步骤。两路汇合之后的步骤总会执行。',
  ],
  name: ['Step name', '步骤名称'],
  condition: ['Condition', '判断条件'],
})

provideScope(
  useStepScope(
    () => props.document,
    () => step.value,
    () => props.taskId,
  ),
)

const question = computed({
  get: () => questionOf(step.value) || undefined,
  set: (condition) => (step.value = asking(step.value, condition)),
})
const group = useTyping(question, readCondition, writeCondition)
</script>

<template>
  <div class="stack">
    <p class="muted">{{ t.about }}</p>
    <TextField
      :label="t.name"
      :field="`${field}.name`"
      :placeholder="graphWords.branch"
      :model-value="step.name"
      @update:model-value="step = { ...step, name: $event || undefined }"
    />
    <FormField :label="t.condition" :field="`${field}.when`" required>
      <ConditionGroup v-model="group" />
    </FormField>
  </div>
</template>

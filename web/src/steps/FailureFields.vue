<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { computed } from 'vue'
import type { StepDocument, TaskDocument } from '@/api/types'
import FormField from '@/common/FormField.vue'
import { useSkills } from '@/common/skills'
import { say, texts } from '@/language'
import { describeDuration } from '@/schema/duration'
import DurationInput from '@/schema/DurationInput.vue'
import { withKey } from '@/schema/fields'
import FoldedFields from '@/schema/FoldedFields.vue'
import NumberInput from '@/schema/NumberInput.vue'

const props = defineProps<{ document: TaskDocument; field: string }>()
const step = defineModel<StepDocument>({ required: true })

const t = texts({
  title: ['If it fails', '失败处理'],
  timeout: ['Time limit', '超时时间'],
  retries: ['Retries', '重试次数'],
  backoff: ['Wait before retrying', '重试前等待'],
  doubles: ['It doubles each time.', '每重试一次，等待时间加倍。'],
  continue_on_error: ['Go on anyway', '失败后继续'],
  continue_on_errorHelp: [
    'Later steps still run, and the run counts as partly done.',
    '后续步骤照常执行，本次运行记为“部分完成”。',
  ],
  idempotent: ['Safe to repeat', '可安全重复执行'],
  idempotentHelp: [
    'Doing it twice does no harm, so it is repeated even if nobody knows whether it took effect.',
    '重复执行不会造成影响，因此即使不确定上次是否已生效，也会重试。',
  ],
})

const FLAGS = ['continue_on_error', 'idempotent'] as const

const usualLimit = computed(() => useSkills().find(step.value.skill)?.schema['x-timeout'] ?? '10m')
const hasRetries = computed(() => !!(step.value.retries ?? props.document.retries))
const summary = computed(() => {
  const { timeout, retries } = step.value
  const settings = [
    timeout != null && `${t.timeout} ${describeDuration(String(timeout)) ?? timeout}`,
    retries != null && `${t.retries} ${retries}`,
    ...FLAGS.map((flag) => step.value[flag] && t[flag]),
  ]
  return settings.filter(Boolean).join(say([' · ', '，']))
})

function set(key: keyof StepDocument, value: unknown) {
  step.value = withKey(step.value, key, value)
}
</script>

<template>
  <FoldedFields :title="t.title" :summary="summary">
    <div class="columns">
      <FormField v-slot="{ id }" :label="t.timeout" :field="`${field}.timeout`">
        <DurationInput
          :id="id"
          :placeholder="String(document.timeout ?? usualLimit)"
          :model-value="step.timeout"
          @update:model-value="set('timeout', $event)"
        />
      </FormField>
      <FormField v-slot="{ id }" :label="t.retries" :field="`${field}.retries`">
        <NumberInput
          :id="id"
          :placeholder="String(document.retries ?? 0)"
          :model-value="step.retries"
          @update:model-value="set('retries', $event)"
        />
      </FormField>
      <FormField
        v-if="hasRetries || step.backoff != null"
        v-slot="{ id }"
        :label="t.backoff"
        :help="t.doubles"
        :field="`${field}.backoff`"
      >
        <DurationInput
          :id="id"
          placeholder="1s"
          :model-value="step.backoff"
          @update:model-value="set('backoff', $event)"
        />
      </FormField>
    </div>
    <FormField v-for="flag in FLAGS" :key="flag" :field="`${field}.${flag}`" :help="t[`${flag}Help`]">
      <NCheckbox :checked="!!step[flag]" @update:checked="set(flag, $event || undefined)">{{ t[flag] }}</NCheckbox>
    </FormField>
  </FoldedFields>
</template>

<style scoped>
.columns {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 240px));
  gap: 14px 12px;
}
</style>

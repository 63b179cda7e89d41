<script setup lang="ts">
import type { Schemas } from '@/api/types'
import FormField from '@/common/FormField.vue'
import { texts, type Pair } from '@/language'
import ChoiceSelect from '@/schema/ChoiceSelect.vue'
import DurationInput from '@/schema/DurationInput.vue'
import FieldRow from '@/tasks/settings/FieldRow.vue'
import type { Caps } from '../rules'
import NumberField from './NumberField.vue'

const cap = defineModel<Caps>({ required: true })

const t = texts({
  time: ['Time for one run', '单次执行时长'],
  onTimeout: ['When the time is up', '超时后'],
  retries: ['Retries', '重试次数'],
  tokens: ['Tokens for one run', '单次执行的 token 数'],
  memory_mb: ['Memory for a command (MB)', '每条命令的内存（MB）'],
  concurrency: ['Runs and steps at once', '同时进行的执行和步骤数'],
})
const endings = texts({
  stop: ['Stop the run', '终止'],
  pause: ['Pause for approval', '暂停，等待审批'],
  continue: ['Go on, with a warning', '警告并继续'],
} satisfies Record<Schemas['OnTimeout'], Pair>)
const PAIRS = [
  ['retries', 'tokens'],
  ['memory_mb', 'concurrency'],
] as const
</script>

<template>
  <FieldRow>
    <FormField v-slot="{ id }" field="enforce.cap.time" :label="t.time">
      <DurationInput :id="id" v-model="cap.time" />
    </FormField>
    <FormField v-slot="{ id }" field="enforce.cap.on_timeout" :label="t.onTimeout">
      <ChoiceSelect
        :id="id"
        :value="cap.on_timeout ?? 'stop'"
        :disabled="!cap.time"
        :options="Object.entries(endings).map(([value, label]) => ({ value, label }))"
        @update:value="cap.on_timeout = $event"
      />
    </FormField>
  </FieldRow>
  <FieldRow v-for="pair in PAIRS" :key="pair[0]">
    <NumberField v-for="key in pair" :key="key" v-model="cap[key]" :field="`enforce.cap.${key}`" :label="t[key]" />
  </FieldRow>
</template>

<!-- One channel that a task's alerts are sent to. -->
<script setup lang="ts">
import type { Schemas } from '@/api/types'
import FormField from '@/common/FormField.vue'
import { CHANNELS } from '@/configuration/connections/connection'
import { texts } from '@/language'
import { languageNames } from '@/language/words'
import ConnectionSelect from '@/schema/ConnectionSelect.vue'
import LinesInput from '@/schema/LinesInput.vue'
import { provideScope } from '@/steps/values/scope'
import { keyOf } from '../keyOf'
import ChoiceField from './ChoiceField.vue'
import FieldRow from './FieldRow.vue'

defineProps<{ field: string }>()
const channel = defineModel<Schemas['AlertChannel']>({ required: true })

const t = texts({
  connection: ['Send through', '发送渠道'],
  to: ['Recipients', '接收人'],
  toHelp: ['Addresses, chat ids, or whom to @.', '邮箱、会话 ID，或要 @ 的人。'],
  language: ['Language', '语言'],
  servers: ['The server’s', '跟随系统设置'],
})

// No run's values are at hand when an alert is sent.
provideScope(undefined)

const connection = keyOf(channel, 'connection', undefined)
const to = keyOf(channel, 'to', [])
const language = keyOf(channel, 'language', null)
</script>

<template>
  <FormField v-slot="{ id }" :label="t.connection" :field="`${field}.connection`" required>
    <ConnectionSelect :id="id" v-model="connection" :kind="CHANNELS" />
  </FormField>
  <FieldRow>
    <FormField :label="t.to" :field="`${field}.to`" :help="t.toHelp">
      <LinesInput :model-value="channel.to" :label="t.to" @update:model-value="to = $event as string[] | undefined" />
    </FormField>
    <ChoiceField
      v-model="language"
      :label="t.language"
      :field="`${field}.language`"
      :names="languageNames"
      :placeholder="t.servers"
    />
  </FieldRow>
</template>

<script setup lang="ts">
import { computed } from 'vue'
import type { TaskDocument } from '@/api/types'
import FormField from '@/common/FormField.vue'
import { texts } from '@/language'
import DurationInput from '@/schema/DurationInput.vue'
import { entriesOf } from '../entries'
import { exampleEvents } from '../events'
import { keyOf } from '../keyOf'
import ChoiceField from './ChoiceField.vue'
import CountField from './CountField.vue'
import FieldRow from './FieldRow.vue'

const document = defineModel<TaskDocument>({ required: true })

const t = texts({
  timeout: ['Time limit', '超时时间'],
  timeoutHelp: ['For a whole run. If empty, each step has 10 minutes.', '针对整次执行；不填则每个步骤限 10 分钟。'],
  retries: ['Retries', '失败重试次数'],
  retriesHelp: ['How often a step that fails is tried again.', '步骤失败后自动重试的次数。'],
  overlap: ['If it is due while the last run is still going', '到点时，上一次还没执行完'],
  together: ['If several files or messages come at once', '同时来了多个文件或消息时'],
  missed: ['If it was due while the server was off', '服务器停机期间错过了执行'],
})
const overlapNames = texts({
  skip: ['Skip this time', '跳过这一次'],
  queue: ['Wait for it, then run', '排队，等上一次结束再执行'],
  replace: ['Cancel the last run, then run', '取消上一次，执行这一次'],
  allow: ['Run both at once', '同时执行'],
})
const togetherNames = texts({
  skip: ['Handle them one by one', '逐个处理'],
  allow: ['Handle them at once', '同时处理'],
})
const missedNames = texts({
  once: ['Catch up once', '只补执行最近一次'],
  skip: ['Do not catch up', '不补执行'],
  all: ['Catch up on each (up to 100)', '逐次补执行（最多 100 次）'],
})

const timeout = keyOf(document, 'timeout', null)
const retries = keyOf(document, 'retries', 0)
const overlap = keyOf(document, 'overlap', 'skip')
const missed = keyOf(document, 'missed', 'once')
const isScheduled = computed(() => entriesOf(document.value.triggers).some(({ schedule }) => schedule != null))
const hasEvents = computed(() => Object.keys(exampleEvents(document.value)).length > 0)
</script>

<template>
  <FieldRow>
    <FormField v-slot="{ id }" :label="t.timeout" field="timeout" :help="t.timeoutHelp">
      <DurationInput :id="id" v-model="timeout" />
    </FormField>
    <CountField v-model="retries" :label="t.retries" field="retries" :help="t.retriesHelp" :min="0" />
  </FieldRow>
  <template v-if="isScheduled">
    <ChoiceField v-model="overlap" :label="t.overlap" field="overlap" :names="overlapNames" />
    <ChoiceField v-model="missed" :label="t.missed" field="missed" :names="missedNames" />
  </template>
  <ChoiceField
    v-else-if="hasEvents"
    :model-value="overlap === 'allow' ? overlap : 'skip'"
    :label="t.together"
    field="overlap"
    :names="togetherNames"
    @update:model-value="overlap = $event"
  />
</template>

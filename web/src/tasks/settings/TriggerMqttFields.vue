<script setup lang="ts">
import type { Schemas } from '@/api/types'
import FormField from '@/common/FormField.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import ConnectionSelect from '@/schema/ConnectionSelect.vue'
import { keyOf } from '../keyOf'

defineProps<{ field: string }>()
const mqtt = defineModel<Schemas['MqttTrigger']>({ required: true })

const t = texts({
  broker: ['Broker', '消息服务器'],
  topic: ['Topic', '主题'],
  topicHelp: [
    '+ stands for one level, and # at the end for all the rest.',
    '+ 代表任意一级，末尾的 # 代表其后所有层级。',
  ],
})

const [connection, topic] = [keyOf(mqtt, 'connection', null), keyOf(mqtt, 'topic', '')]
</script>

<template>
  <FormField v-slot="{ id }" :label="t.broker" :field="`${field}.connection`" required>
    <ConnectionSelect :id="id" v-model="connection" kind="mqtt" />
  </FormField>
  <TextField
    v-model="topic"
    :label="t.topic"
    :field="`${field}.topic`"
    :help="t.topicHelp"
    placeholder="plant/+/alarm"
    required
  />
</template>

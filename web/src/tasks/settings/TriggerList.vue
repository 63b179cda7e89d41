<script setup lang="ts">
import { CalendarClock, CornerDownRight, FolderInput, Plus, RadioTower, Webhook } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, nextTick, useTemplateRef } from 'vue'
import type { Task, TaskDocument } from '@/api/types'
import FormField from '@/common/FormField.vue'
import { texts } from '@/language'
import { entriesOf, replaceAt } from '../entries'
import { keyOf } from '../keyOf'
import type { Trigger } from '../schedule/readings'
import ScheduleBox from '../schedule/ScheduleBox.vue'
import AfterFields from './AfterFields.vue'
import ItemBox from './ItemBox.vue'
import { useRowKeys } from './rowKeys'
import TriggerFileFields from './TriggerFileFields.vue'
import TriggerMqttFields from './TriggerMqttFields.vue'
import WebhookFields from './WebhookFields.vue'

defineProps<{ task?: Task }>()
const document = defineModel<TaskDocument>({ required: true })

const t = texts({
  schedule: ['On a schedule', '定时执行'],
  after: ['After another task', '在另一任务之后'],
  webhook: ['When a webhook is called', 'Webhook 调用'],
  file: ['When a file arrives', '有新文件时'],
  mqtt: ['On an MQTT message', '收到 MQTT 消息时'],
  byHand: [
    'It runs only when you run it by hand. To have it run by itself:',
    '目前只能手动执行。如需自动执行，请添加：',
  ],
})

const MOST_TRIGGERS = 20
const KINDS = {
  schedule: { icon: CalendarClock, blank: { schedule: '' } },
  after: { icon: CornerDownRight, blank: { after: '' } },
  webhook: { icon: Webhook, blank: { webhook: true } },
  file: { icon: FolderInput, blank: { file: {} } },
  mqtt: { icon: RadioTower, blank: { mqtt: {} } },
}

function kindOf({ webhook, after, file, mqtt }: Trigger) {
  if (file || mqtt) return file ? 'file' : 'mqtt'
  return webhook ? 'webhook' : after != null ? 'after' : 'schedule'
}

const triggers = keyOf(document, 'triggers', [])
const rows = useRowKeys()
const addable = computed(() => {
  if (triggers.value.length >= MOST_TRIGGERS) return []
  const hasWebhook = entriesOf(triggers.value).some(({ webhook }) => webhook)
  return (['schedule', 'file', 'mqtt', 'after', 'webhook'] as const).filter((kind) => kind !== 'webhook' || !hasWebhook)
})

const adding = useTemplateRef('adding')
async function add(trigger: Trigger) {
  triggers.value = [...triggers.value, trigger]
  await nextTick()
  const added = (adding.value?.$el as HTMLElement).previousElementSibling
  if (trigger.schedule != null) added?.querySelector('input')?.focus()
}

function remove(index: number) {
  rows.drop(index)
  triggers.value = replaceAt(triggers.value, index)
}
</script>

<template>
  <ItemBox
    v-for="(trigger, index) in entriesOf(triggers)"
    :key="rows.keyAt(index)"
    :icon="KINDS[kindOf(trigger)].icon"
    :title="t[kindOf(trigger)]"
    :field="`triggers[${index}]`"
    @remove="remove(index)"
  >
    <WebhookFields v-if="kindOf(trigger) === 'webhook'" :task="task" />
    <TriggerFileFields
      v-else-if="trigger.file"
      :model-value="trigger.file"
      :field="`triggers[${index}].file`"
      @update:model-value="triggers = replaceAt(triggers, index, { file: $event })"
    />
    <TriggerMqttFields
      v-else-if="trigger.mqtt"
      :model-value="trigger.mqtt"
      :field="`triggers[${index}].mqtt`"
      @update:model-value="triggers = replaceAt(triggers, index, { mqtt: $event })"
    />
    <component
      :is="kindOf(trigger) === 'after' ? AfterFields : ScheduleBox"
      v-else
      :model-value="trigger"
      :field="`triggers[${index}]`"
      :task="task"
      @update:model-value="triggers = replaceAt(triggers, index, $event)"
    />
  </ItemBox>
  <FormField ref="adding" field="triggers">
    <p v-if="!triggers.length" class="muted">{{ t.byHand }}</p>
    <div class="row wrap">
      <NButton v-for="kind in addable" :key="kind" size="small" dashed @click="add(KINDS[kind].blank)">
        <template #icon><Plus :size="14" /></template>
        {{ t[kind] }}
      </NButton>
    </div>
  </FormField>
</template>

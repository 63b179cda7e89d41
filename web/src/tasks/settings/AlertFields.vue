<script setup lang="ts">
import { Plus, Send } from '@lucide/vue'
import { NButton, NCheckbox } from 'naive-ui'
import { computed } from 'vue'
import type { TaskDocument } from '@/api/types'
import FormField from '@/common/FormField.vue'
import TextField from '@/common/TextField.vue'
import { language, texts } from '@/language'
import { replaceAt } from '../entries'
import { keyOf } from '../keyOf'
import ChannelFields from './ChannelFields.vue'
import ChoiceField from './ChoiceField.vue'
import FieldRow from './FieldRow.vue'
import ItemBox from './ItemBox.vue'
import { useRowKeys } from './rowKeys'

const document = defineModel<TaskDocument>({ required: true })

const t = texts({
  failures: ['Alert me about failures', '失败告警'],
  failuresHelp: ['Once, and again when it recovers.', '连续失败只告警一次，恢复后再通知。'],
  after: (count: number): [string, string] => {
    if (count === 0) return ['Never', '不告警']
    return count === 1
      ? ['At the first failure', '一失败就告警']
      : [`After ${count} in a row`, `连续失败 ${count} 次后`]
  },
  needBy: ['I need this by', '最晚完成时间'],
  needByHelp: [
    'Alerts if no run has succeeded by then, even if none began.',
    '到这个时间仍未成功就告警，即使任务根本没有执行。',
  ],
  sound: ['Play a sound with its alerts', '告警时播放提示音'],
  onSuccess: ['Tell me of each success too', '每次成功也通知我'],
  channel: ['Channel', '告警渠道'],
  addChannel: ['Add a channel', '添加告警渠道'],
  channelsHelp: [
    'Also send alerts, recoveries and requests for approval by e-mail or to a chat.',
    '把告警、恢复和待审批的消息同时发到邮箱或群里。',
  ],
})

const alerts = keyOf(document, 'alerts', {})
const failures = keyOf(alerts, 'failures', 1)
const needBy = keyOf(alerts, 'need_by', '')
const sound = keyOf(alerts, 'sound', false)
const onSuccess = keyOf(alerts, 'on_success', false)
const channels = keyOf(alerts, 'channels', [])
const rows = useRowKeys()

function remove(index: number) {
  rows.drop(index)
  channels.value = replaceAt(channels.value, index)
}

const failureNames = computed(() =>
  Object.fromEntries([0, 1, 2, 3, 5, 10, failures.value].map((count) => [count, t.after(count)])),
)
</script>

<template>
  <FieldRow>
    <ChoiceField
      :model-value="String(failures)"
      :label="t.failures"
      field="alerts.failures"
      :help="t.failuresHelp"
      :names="failureNames"
      @update:model-value="failures = Number($event)"
    />
    <TextField v-model="needBy" :label="t.needBy" field="alerts.need_by" :help="t.needByHelp" placeholder="08:30" />
  </FieldRow>
  <div class="row wrap">
    <NCheckbox v-model:checked="sound">{{ t.sound }}</NCheckbox>
    <NCheckbox v-model:checked="onSuccess">{{ t.onSuccess }}</NCheckbox>
  </div>
  <ItemBox
    v-for="(channel, index) in channels"
    :key="rows.keyAt(index)"
    :icon="Send"
    :title="channel?.connection || t.channel"
    :field="`alerts.channels[${index}]`"
    @remove="remove(index)"
  >
    <ChannelFields
      :model-value="channel ?? {}"
      :field="`alerts.channels[${index}]`"
      @update:model-value="channels = replaceAt(channels, index, $event)"
    />
  </ItemBox>
  <FormField field="alerts.channels" :help="t.channelsHelp">
    <div>
      <NButton size="small" dashed @click="channels = [...channels, { language }]">
        <template #icon><Plus :size="14" /></template>
        {{ t.addChannel }}
      </NButton>
    </div>
  </FormField>
</template>

<script setup lang="ts">
import { NInput } from 'naive-ui'
import { api } from '@/api'
import FormField from '@/common/FormField.vue'
import SettingRow from '@/common/SettingRow.vue'
import { texts } from '@/language'
import NumberRow from './NumberRow.vue'
import SectionForm from './SectionForm.vue'
import SwitchRow from './SwitchRow.vue'
import TriageTasks from './TriageTasks.vue'

const t = texts({
  purpose: [
    'In long work an agent keeps a note of what is done and what is left. Triage wakes it to carry on while you are away.',
    '处理较长的工作时，智能体会记录已完成和待完成的事项。你不在的时候，自动跟进会唤醒它继续做。',
  ],
  enabled: ['Progress notes', '进度记录'],
  enabledHelp: [
    'Each conversation has one, which the agent sees in every prompt and you can edit.',
    '每个对话有一份进度记录，智能体每次都会看到，你也可以修改。',
  ],
  longest: ['Longest note', '进度记录的长度上限'],
  longestHelp: ['A longer one is sent back to be shortened.', '超出时会要求精简后再保存。'],
  characters: ['characters', '字'],
  message: ['What triage says', '跟进提示词'],
  messageHelp: ['The message with which an agent is woken.', '唤醒智能体时发给它的消息。'],
  standard: ['Leave it empty for the standard words', '留空则使用默认提示词'],
  idle: ['Wakes with no progress', '无进展时的唤醒次数'],
  idleHelp: [
    'If the note stays the same so many times, triage leaves the conversation alone and tells you.',
    '连续这么多次唤醒后进度仍无变化，自动跟进就不再唤醒该对话，并通知你。',
  ],
  most: ['Wakes with no word from you', '无人参与时的唤醒次数'],
  mostHelp: [
    'It stops after so many even while the note changes. Any message of yours starts the count again.',
    '即使进度一直在变，达到这个次数也会停止。你发一条消息后重新计数。',
  ],
})
</script>

<template>
  <SectionForm
    v-slot="{ form }"
    :purpose="t.purpose"
    :read="() => api.get('/harness/progress')"
    :save="(body) => api.put('/harness/progress', { body })"
  >
    <SwitchRow v-model="form.enabled" :title="t.enabled" :explanation="t.enabledHelp" />
    <NumberRow
      v-model="form.longest_note"
      field="longest_note"
      :title="t.longest"
      :explanation="t.longestHelp"
      :step="500"
      :unit="t.characters"
    />
    <TriageTasks />
    <SettingRow :title="t.message" :explanation="t.messageHelp">
      <FormField field="triage_message">
        <NInput
          v-model:value="form.triage_message"
          type="textarea"
          :placeholder="t.standard"
          :input-props="{ 'aria-label': t.message }"
        />
      </FormField>
    </SettingRow>
    <NumberRow v-model="form.most_idle_wakes" field="most_idle_wakes" :title="t.idle" :explanation="t.idleHelp" />
    <NumberRow v-model="form.most_wakes" field="most_wakes" :title="t.most" :explanation="t.mostHelp" />
  </SectionForm>
</template>

<!-- One schedule: plain words, cron or the picker, and how the server reads it. -->
<script setup lang="ts">
import { NInput } from 'naive-ui'
import { computed } from 'vue'
import { api } from '@/api'
import { timezone as serverZone } from '@/api/login'
import type { Task } from '@/api/types'
import FormField from '@/common/FormField.vue'
import { useLoad } from '@/common/load'
import { say, texts, type Pair } from '@/language'
import { keyOf } from '../keyOf'
import ChoiceField from '../settings/ChoiceField.vue'
import FieldRow from '../settings/FieldRow.vue'
import FiringCalendar from './FiringCalendar.vue'
import NextFirings from './NextFirings.vue'
import { DEFAULT_CALENDAR, type Trigger } from './readings'
import SchedulePicker from './SchedulePicker.vue'
import { useReading } from './useReading'

const props = defineProps<{ field: string; task?: Task }>()
const trigger = defineModel<Trigger>({ required: true })

const t = texts({
  schedule: ['Schedule', '执行时间'],
  hint: ['In plain words or cron, or pick below', '用一句话或 cron 表达式描述，也可在下方选择'],
  examples: ['For example:', '例如：'],
  more: ['Time zone and holidays', '时区与节假日'],
  timezone: ['Time zone', '时区'],
  calendar: ['Working days follow', '工作日历'],
  china: ['Mainland China', '中国大陆'],
})
const EXAMPLES: Pair[] = [
  ['every working day at 8:30am', '每个工作日早上8点半'],
  ['every 2 hours from 9am to 5pm', '每天9点到17点每2小时'],
  ['0 9 * * 1', '0 9 * * 1'],
]

const text = computed({
  get: () => String(trigger.value.schedule ?? ''),
  set: (schedule) => (trigger.value = { ...trigger.value, schedule }),
})
const timezone = keyOf(trigger, 'timezone', serverZone.value)
const calendar = keyOf(trigger, 'calendar', DEFAULT_CALENDAR)
const { shown, faultAt } = useReading(trigger, () => props.task)

const ZONES = [serverZone.value, 'UTC', ...Intl.supportedValuesOf('timeZone')]
const zoneNames = Object.fromEntries(ZONES.map((zone) => [zone, zone]))
const calendars = useLoad(async () => (await api.get('/calendars')).items)
const calendarNames = computed(() => ({
  ...Object.fromEntries(calendars.data?.map(({ name }) => [name, name]) ?? []),
  [DEFAULT_CALENDAR]: t.china,
}))
const isUnusual = timezone.value !== serverZone.value || calendar.value !== DEFAULT_CALENDAR
</script>

<template>
  <FormField v-slot="{ id }" :label="t.schedule" :field="`${field}.schedule`" :error="faultAt('schedule')">
    <NInput v-model:value="text" :placeholder="t.hint" :input-props="{ id, autocomplete: 'off' }" />
    <p v-if="!text" class="examples small muted">
      {{ t.examples }}
      <button v-for="example in EXAMPLES.map(say)" :key="example" type="button" class="plain" @click="text = example">
        {{ example }}
      </button>
    </p>
  </FormField>
  <SchedulePicker v-model="text" />
  <div v-if="shown" class="reading">
    <NextFirings :reading="shown.reading" />
    <FiringCalendar v-bind="shown" :calendar="calendars.data?.find(({ name }) => name === calendar)" />
  </div>
  <details :open="isUnusual || !!faultAt('calendar')">
    <summary class="small muted">{{ t.more }}</summary>
    <FieldRow>
      <ChoiceField v-model="timezone" :label="t.timezone" :field="`${field}.timezone`" :names="zoneNames" />
      <ChoiceField
        v-model="calendar"
        :label="t.calendar"
        :field="`${field}.calendar`"
        :names="calendarNames"
        :error="faultAt('calendar')"
      />
    </FieldRow>
  </details>
</template>

<style scoped>
.examples {
  display: flex;
  flex-wrap: wrap;
  gap: 0 10px;
}
.examples button {
  color: var(--accent);
}
.reading {
  display: flex;
  flex-wrap: wrap;
  gap: 8px 20px;
  padding: 10px 12px;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--surface);
}
.reading > :first-child {
  flex: 1 1 180px;
}
.reading > :last-child {
  flex: 1 1 270px;
  min-width: 0;
}
summary {
  width: fit-content;
  cursor: pointer;
}
[open] summary {
  margin-bottom: 8px;
}
</style>

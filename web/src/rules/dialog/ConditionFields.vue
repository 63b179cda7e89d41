<script setup lang="ts">
import { computed } from 'vue'
import { timezone } from '@/api/login'
import FormField from '@/common/FormField.vue'
import TextField from '@/common/TextField.vue'
import { say, texts } from '@/language'
import { WEEKDAYS } from '@/tasks/schedule/picks'
import ToggleChip from '@/tasks/schedule/ToggleChip.vue'
import ClockField from '@/tasks/settings/ClockField.vue'
import FieldRow from '@/tasks/settings/FieldRow.vue'
import type { Condition } from '../rules'
import NumberField from './NumberField.vue'

const when = defineModel<Condition>({ required: true })

const t = texts({
  cpu_above: ['CPU use above (%)', 'CPU 使用率超过（%）'],
  memory_above: ['Memory use above (%)', '内存使用率超过（%）'],
  runs_above: ['Runs under way above', '进行中的执行数超过'],
  from: ['From', '开始时间'],
  to: ['Until', '结束时间'],
  zone: (zone: string) => [`In the server’s time zone, ${zone}`, `按服务器时区 ${zone}`],
  weekdays: ['On these days', '星期'],
  reachable: ['This host can be reached', '能连上此主机'],
  unreachable: ['This host cannot be reached', '连不上此主机'],
})
const LOADS = ['cpu_above', 'memory_above', 'runs_above'] as const
const PROBES = ['reachable', 'unreachable'] as const

const hours = computed({
  get() {
    const [from = '', to = ''] = when.value.hours?.split('-').map((end) => end.trim()) ?? []
    return { from, to }
  },
  set: ({ from, to }) => (when.value.hours = from || to ? `${from}-${to}` : undefined),
})

function toggle(day: number) {
  const days = when.value.weekdays ?? []
  when.value.weekdays = days.includes(day) ? days.filter((other) => other !== day) : [...days, day].sort()
}
</script>

<template>
  <FieldRow>
    <NumberField v-for="key in LOADS" :key="key" v-model="when[key]" :field="`when.${key}`" :label="t[key]" />
  </FieldRow>
  <FormField field="when.hours" :help="t.zone(timezone)">
    <FieldRow>
      <ClockField
        v-for="end in ['from', 'to'] as const"
        :key="end"
        type="time"
        :label="t[end]"
        :model-value="hours[end]"
        @update:model-value="hours = { ...hours, [end]: $event }"
      />
    </FieldRow>
  </FormField>
  <FormField field="when.weekdays" :label="t.weekdays">
    <div class="row wrap">
      <ToggleChip
        v-for="([en, zh], index) in WEEKDAYS"
        :key="en"
        :pressed="!!when.weekdays?.includes(index + 1)"
        @click="toggle(index + 1)"
      >
        {{ say([en.slice(0, 3), zh]) }}
      </ToggleChip>
    </div>
  </FormField>
  <FieldRow>
    <TextField
      v-for="key in PROBES"
      :key="key"
      v-model="when[key]"
      placeholder="erp.example.com:443"
      :field="`when.${key}`"
      :label="t[key]"
    />
  </FieldRow>
</template>

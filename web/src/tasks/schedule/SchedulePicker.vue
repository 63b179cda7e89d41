<!-- Writes words into the schedule box, and folds away once the box says something else. -->
<script setup lang="ts">
import { reactive, ref, watch } from 'vue'
import { formatDate } from '@/common/format'
import { say, texts } from '@/language'
import ChoiceField from '../settings/ChoiceField.vue'
import ClockField from '../settings/ClockField.vue'
import CountField from '../settings/CountField.vue'
import FieldRow from '../settings/FieldRow.vue'
import { LAST_DAY, WEEKDAYS, wordsFor, type Picks, type Repeat } from './picks'
import ToggleChip from './ToggleChip.vue'

const text = defineModel<string>({ required: true })

const t = texts({
  pick: ['Or pick', '或直接选择'],
  every: ['Every', '每隔'],
  unit: ['Unit', '单位'],
  weekdays: ['Days of the week', '星期'],
  days: ['Days of the month', '日期'],
  lastDay: ['Last day', '最后一天'],
  date: ['Date', '日期'],
  time: ['Time', '时间'],
})
const repeatNames = texts({
  interval: ['Interval', '按间隔'],
  daily: ['Daily', '每天'],
  workingDays: ['Working days', '工作日'],
  weekly: ['Weekly', '每周'],
  monthly: ['Monthly', '每月'],
  once: ['Once', '仅一次'],
})
const unitNames = texts({ minute: ['Minutes', '分钟'], hour: ['Hours', '小时'] })

const DAY = 86_400_000
const repeat = ref<Repeat>()
const picks = reactive<Picks>({
  count: 30,
  unit: 'minute',
  weekdays: [0],
  days: [1],
  date: formatDate(Date.now() + DAY),
  time: '08:30',
})

watch([repeat, picks], () => {
  const isHalfTyped = repeat.value !== 'interval' && (!picks.time || (repeat.value === 'once' && !picks.date))
  if (repeat.value && !isHalfTyped) text.value = say(wordsFor(repeat.value, picks))
})
watch(text, () => repeat.value && !wordsFor(repeat.value, picks).includes(text.value) && (repeat.value = undefined))

/** The last one stays. */
function toggle(key: 'weekdays' | 'days', day: number) {
  const others = picks[key].filter((other) => other !== day)
  if (others.length) picks[key] = picks[key].includes(day) ? others : [...others, day]
}
</script>

<template>
  <div class="chips" role="group" :aria-label="t.pick">
    <ToggleChip v-for="(name, key) in repeatNames" :key="key" :pressed="repeat === key" @click="repeat = key">
      {{ name }}
    </ToggleChip>
  </div>
  <div v-if="repeat === 'weekly'" class="chips" role="group" :aria-label="t.weekdays">
    <ToggleChip
      v-for="([en, zh], day) in WEEKDAYS"
      :key="day"
      :pressed="picks.weekdays.includes(day)"
      @click="toggle('weekdays', day)"
    >
      {{ say([en.slice(0, 3), `周${zh}`]) }}
    </ToggleChip>
  </div>
  <div v-if="repeat === 'monthly'" class="chips days" role="group" :aria-label="t.days">
    <ToggleChip v-for="day in LAST_DAY" :key="day" :pressed="picks.days.includes(day)" @click="toggle('days', day)">
      {{ day === LAST_DAY ? t.lastDay : day }}
    </ToggleChip>
  </div>
  <FieldRow v-if="repeat === 'interval'" class="narrow">
    <CountField
      :model-value="picks.count"
      :label="t.every"
      :min="1"
      :max="9999"
      @update:model-value="picks.count = $event ?? picks.count"
    />
    <ChoiceField v-model="picks.unit" :label="t.unit" :names="unitNames" />
  </FieldRow>
  <FieldRow v-else-if="repeat" class="narrow">
    <ClockField v-if="repeat === 'once'" v-model="picks.date" type="date" :label="t.date" />
    <ClockField v-model="picks.time" type="time" :label="t.time" />
  </FieldRow>
</template>

<style scoped>
.chips {
  display: flex;
  flex-wrap: wrap;
  gap: 4px;
}
.days > :not(:last-child) {
  width: 32px;
  padding: 0;
}
.narrow.narrow {
  grid-template-columns: repeat(2, minmax(0, 170px));
}
</style>

<!-- A month with a schedule's firing days, the holidays and the make-up working days. -->
<script setup lang="ts">
import { ChevronLeft, ChevronRight } from '@lucide/vue'
import { computed, ref, watch } from 'vue'
import { api } from '@/api'
import { describeError } from '@/api/error'
import { writeJson } from '@/api/json'
import type { Schemas } from '@/api/types'
import { formatDate } from '@/common/format'
import IconButton from '@/common/IconButton.vue'
import { useLoad } from '@/common/load'
import { language, say, texts } from '@/language'
import { holidayName } from './holidays'
import { rangeOf, shiftMonth, shortClock, weeksOf } from './month'
import { WEEKDAYS } from './picks'
import type { Reading } from './readings'

const props = defineProps<{
  reading: Reading
  /** What to ask the server for each month. Without it, only the reading's own firings are known. */
  preview?: Schemas['Preview']
  calendar?: Schemas['Calendar']
}>()

const t = texts({
  earlier: ['Previous month', '上个月'],
  later: ['Next month', '下个月'],
  runs: ['Runs', '执行'],
  runsAt: (times: string) => [`Runs at ${times}`, `${times} 执行`],
  off: ['Off', '休'],
  holiday: ['Holiday', '节假日'],
  work: ['Work', '班'],
  makeUp: ['Make-up working day', '调休上班'],
  partial: ['Only the runs listed are marked.', '仅标出已列出的几次执行。'],
  noHolidays: ['This year’s holidays are not known yet.', '尚无该年的节假日安排。'],
})

const today = computed(() => formatDate(Date.now(), props.reading.timezone))
const firstMonth = computed(() => (props.reading.next[0] ?? today.value).slice(0, 7))
const month = ref(firstMonth.value)
watch(firstMonth, (first) => (month.value = first))

const title = computed(() =>
  new Date(`${month.value}-01`).toLocaleDateString(language.value, { year: 'numeric', month: 'long', timeZone: 'UTC' }),
)
const year = computed(() => props.calendar?.years[month.value.slice(0, 4)])

const asked = computed(() => writeJson([props.preview, month.value]))
const load = useLoad(
  async () => {
    const key = asked.value
    const body = props.preview && { ...props.preview, ...rangeOf(month.value, Date.now()), count: 0 }
    return { key, days: body && (await api.post('/schedules/preview', { body })).days }
  },
  { on: asked },
)

function timesOn(date: string): string[] {
  if (!props.preview) return props.reading.next.filter((at) => at.startsWith(date)).map((at) => at.slice(11, 19))
  const day = load.data?.key === asked.value ? load.data.days?.find((day) => day.date === date) : undefined
  return day ? [...day.times, ...(day.more ? ['…'] : [])] : []
}

function cellOf(date: string) {
  const times = timesOn(date).map(shortClock)
  const holiday = holidayName(year.value?.holidays?.[date] ?? '')
  const isMakeUp = year.value?.workdays?.includes(date)
  const facts = [date, holiday, isMakeUp && t.makeUp, times.length && t.runsAt(times.join(', '))]
  return { date, fires: times.length > 0, holiday, isMakeUp, label: facts.filter(Boolean).join(' · ') }
}

const weeks = computed(() => weeksOf(month.value).map((week) => week.map((date) => (date ? cellOf(date) : null))))
</script>

<template>
  <div class="firing-calendar">
    <div class="row">
      <strong class="grow" aria-live="polite">{{ title }}</strong>
      <IconButton
        :icon="ChevronLeft"
        :label="t.earlier"
        :disabled="month <= today.slice(0, 7)"
        @click="month = shiftMonth(month, -1)"
      />
      <IconButton :icon="ChevronRight" :label="t.later" @click="month = shiftMonth(month, 1)" />
    </div>
    <table :aria-label="title" :aria-busy="load.isLoading">
      <thead>
        <tr>
          <th v-for="[en, zh] in WEEKDAYS" :key="en" class="small muted">{{ say([en.slice(0, 3), zh]) }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(week, row) in weeks" :key="row">
          <td
            v-for="(day, column) in week"
            :key="column"
            :class="day && { fires: day.fires, today: day.date === today, faint: day.date < today }"
            :aria-label="day?.label"
            :title="day?.label"
          >
            {{ day && Number(day.date.slice(8)) }}
            <sup v-if="day?.holiday" class="bad">{{ t.off }}</sup>
            <sup v-else-if="day?.isMakeUp" class="work">{{ t.work }}</sup>
            <div class="name clip muted">{{ day?.holiday }}</div>
          </td>
        </tr>
      </tbody>
    </table>
    <p class="row wrap small muted">
      <span><i class="fires" /> {{ t.runs }}</span>
      <span
        ><b class="bad">{{ t.off }}</b> {{ t.holiday }}</span
      >
      <span
        ><b class="work">{{ t.work }}</b> {{ t.makeUp }}</span
      >
    </p>
    <p v-if="load.error" class="small bad" role="alert">{{ describeError(load.error) }}</p>
    <p v-if="!preview" class="small muted">{{ t.partial }}</p>
    <p v-if="calendar && !year" class="small muted">{{ t.noHolidays }}</p>
  </div>
</template>

<style scoped>
strong {
  font-size: 13px;
  font-weight: 600;
}
table {
  width: 100%;
  margin-bottom: 4px;
  border-spacing: 2px;
  table-layout: fixed;
}
th {
  font-weight: 400;
}
td {
  position: relative;
  height: 36px;
  padding: 0;
  border-radius: 6px;
  font-size: 13px;
  line-height: 16px;
  text-align: center;
}
sup {
  position: absolute;
  top: 1px;
  right: 2px;
  font-size: 9px;
  font-weight: 500;
  line-height: 10px;
}
.name {
  font-size: 10px;
  font-weight: 400;
  line-height: 11px;
}
.fires {
  background: var(--accent-soft);
  color: var(--accent);
  font-weight: 600;
}
.today {
  box-shadow: inset 0 0 0 1px var(--faint);
}
.work {
  color: var(--warn);
}
i {
  display: inline-block;
  width: 11px;
  height: 11px;
  border: 1px solid;
  border-radius: 3px;
  vertical-align: -1px;
}
b {
  font-weight: 500;
}
</style>

<!-- One year of a calendar: an existing one, a new one, or the first of a new calendar. -->
<script setup lang="ts">
import { X } from '@lucide/vue'
import { NButton, NInput } from 'naive-ui'
import { computed, reactive } from 'vue'
import { api } from '@/api'
import { ApiError } from '@/api/error'
import type { Schemas } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import { formatWeekday } from '@/common/format'
import FormDialog from '@/common/FormDialog.vue'
import FormField from '@/common/FormField.vue'
import IconButton from '@/common/IconButton.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import AddButton from '../AddButton.vue'
import { refusal } from '@/api/refusal'
import DateInput from './DateInput.vue'
import { spansOf, yearOf, type Holiday } from './holidays'
import { calendarTitle, calendarWords } from './words'

const props = defineProps<{ calendars: Schemas['Calendar'][]; name?: string; year: number }>()
const emit = defineEmits<{ changed: []; close: [] }>()

const t = texts({
  name: ['Calendar name', '日历名称'],
  noName: ['Give the calendar a name.', '请填写日历名称。'],
  nameTaken: ['There is already a calendar of that name.', '已有同名的日历。'],
  year: ['Year', '年份'],
  badYear: ['Write a year, such as 2028.', '请填写年份，如 2028。'],
  yearTaken: ['That year already has dates. Edit it instead.', '该年份已有数据，请直接编辑。'],
  holidays: ['Holidays', '放假日期'],
  holidaysHelp: ['For a single day, leave the last day empty.', '只放一天的，结束日期可以不填。'],
  holiday: ['Holiday name', '节日名称'],
  from: ['First day', '开始日期'],
  to: ['Last day', '结束日期'],
  addHoliday: ['Add a holiday', '添加假期'],
  workdays: ['Make-up days', '调休上班日'],
  workdaysHelp: ['Saturdays and Sundays that are worked.', '需要上班的周六、周日。'],
  workday: ['Make-up day', '调休上班日'],
  addWorkday: ['Add a make-up day', '添加上班日'],
  remove: ['Remove what was entered', '清除录入的数据'],
  removeTitle: (year: number) => [`Remove the dates entered for ${year}?`, `清除为 ${year} 年录入的数据？`],
  removeEffect: [
    'A built-in year goes back to its original dates. In any other, working days become Monday to Friday.',
    '内置年份将恢复为原始数据；其他年份的工作日将按周一至周五计算。',
  ],
  builtIn: ['This year is built in and has not been changed.', '该年份是内置数据，未曾修改，无需清除。'],
})

const { attempt, confirm, success } = useFeedback()
const calendarNamed = (name?: string) => props.calendars.find((calendar) => calendar.name === name)
const blankHoliday = (): Holiday => ({ name: '', from: '', to: '' })

const old = calendarNamed(props.name)?.years[props.year]
const form = reactive({
  name: props.name ?? '',
  year: String(props.year),
  holidays: old ? spansOf(old.holidays ?? {}) : [blankHoliday()],
  workdays: [...(old?.workdays ?? [])],
})
const path = computed(() => ({ name: form.name.trim(), year: Number(form.year) }))
const title = computed(() => {
  if (!props.name) return calendarWords.addCalendar
  return `${calendarTitle(props.name)} · ${old ? props.year : calendarWords.addYear}`
})

function checkPlace({ name, year }: typeof path.value) {
  if (!name) throw refusal({ field: 'name', message: t.noName })
  if (!props.name && calendarNamed(name)) throw refusal({ field: 'name', message: t.nameTaken })
  if (!/^2\d{3}$/.test(String(year))) throw refusal({ field: 'year', message: t.badYear })
  if (calendarNamed(name)?.years[year]) throw refusal({ field: 'year', message: t.yearTaken })
}

async function save() {
  if (!old) checkPlace(path.value)
  const { days, faults } = yearOf(path.value.year, form.holidays, form.workdays)
  if (faults.length) throw refusal(...faults)
  await api.put('/calendars/{name}/{year}', { params: { path: path.value }, body: days })
  success(words.saved)
  emit('changed')
}

async function remove() {
  if (!(await confirm(t.removeTitle(props.year), t.removeEffect, words.remove))) return
  await attempt(async () => {
    await api.delete('/calendars/{name}/{year}', { params: { path: path.value } }).catch((error: unknown) => {
      throw error instanceof ApiError && error.status === 404 ? new ApiError(404, error.code, t.builtIn) : error
    })
    emit('changed')
    emit('close')
  })
}
</script>

<template>
  <FormDialog :title="title" :width="620" :send="save" @close="emit('close')">
    <div v-if="!old" class="columns">
      <TextField v-if="!name" v-model="form.name" :label="t.name" field="name" required />
      <TextField v-model="form.year" :label="t.year" field="year" required />
    </div>
    <FormField :label="t.holidays" field="holidays">
      <p class="small muted">{{ t.holidaysHelp }}</p>
      <FormField v-for="(holiday, index) in form.holidays" :key="index" :field="`holidays[${index}]`">
        <div class="row">
          <NInput v-model:value="holiday.name" :placeholder="t.holiday" :input-props="{ 'aria-label': t.holiday }" />
          <DateInput v-model="holiday.from" :label="t.from" :year="path.year" />
          <span class="faint">–</span>
          <DateInput v-model="holiday.to" :label="t.to" :year="path.year" />
          <IconButton :icon="X" :label="words.remove" @click="form.holidays.splice(index, 1)" />
        </div>
      </FormField>
      <div>
        <AddButton dashed @click="form.holidays.push(blankHoliday())">{{ t.addHoliday }}</AddButton>
      </div>
    </FormField>
    <FormField :label="t.workdays" field="workdays">
      <p class="small muted">{{ t.workdaysHelp }}</p>
      <div v-if="form.workdays.length" class="columns">
        <FormField v-for="(date, index) in form.workdays" :key="index" :field="`workdays[${index}]`">
          <div class="row">
            <DateInput v-model="form.workdays[index]!" :label="t.workday" :year="path.year" />
            <span class="muted weekday">{{ Date.parse(date) ? formatWeekday(date, 'UTC') : '' }}</span>
            <IconButton :icon="X" :label="words.remove" @click="form.workdays.splice(index, 1)" />
          </div>
        </FormField>
      </div>
      <div>
        <AddButton dashed @click="form.workdays.push('')">{{ t.addWorkday }}</AddButton>
      </div>
    </FormField>
    <template v-if="old" #aside>
      <NButton quaternary type="error" @click="remove">{{ t.remove }}</NButton>
    </template>
  </FormDialog>
</template>

<style scoped>
.columns {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 4px 16px;
}
.weekday {
  width: 2.2em;
}
</style>

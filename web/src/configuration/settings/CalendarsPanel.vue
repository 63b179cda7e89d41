<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui'
import { shallowRef } from 'vue'
import { api } from '@/api'
import type { Schemas } from '@/api/types'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PanelCard from '@/common/PanelCard.vue'
import { plural, texts } from '@/language'
import AddButton from '../AddButton.vue'
import { calendarTitle, calendarWords } from './words'
import YearDialog from './YearDialog.vue'

const t = texts({
  title: ['Working-day calendars', '工作日历'],
  purpose: [
    'A schedule that says “working days” fires from Monday to Friday, except on these holidays, and also on the make-up days.',
    '计划中的“工作日”指周一至周五，除去这里的假期，再加上调休上班日。',
  ],
  missing: (year: number) => [
    `${year} has no dates. Until they are added, its working days are Monday to Friday, even on holidays.`,
    `还没有 ${year} 年的放假安排。录入之前，该年的工作日一律按周一至周五计算，节假日也会照常执行。`,
  ],
  enter: (year: number) => [`Enter ${year}`, `录入 ${year} 年`],
  off: (days: number) => [`${plural(days, 'day')} off`, `放假 ${days} 天`],
  worked: (days: number) => [plural(days, 'make-up day'), `调休上班 ${days} 天`],
})

const calendars = useLoad(async () => (await api.get('/calendars')).items)
const editing = shallowRef<{ name?: string; year: number }>()
const thisYear = new Date().getFullYear()

function addYear({ name, years, missing_year }: Schemas['Calendar']) {
  editing.value = { name, year: missing_year ?? Math.max(...Object.keys(years).map(Number)) + 1 }
}
</script>

<template>
  <PanelCard :title="t.title">
    <template #aside>
      <AddButton size="small" :disabled="!calendars.data" @click="editing = { year: thisYear }">
        {{ calendarWords.addCalendar }}
      </AddButton>
    </template>
    <p class="small muted">{{ t.purpose }}</p>
    <LoadState v-slot="{ data }" :load="calendars">
      <div
        v-for="calendar in data"
        :key="calendar.name"
        class="calendar"
        role="group"
        :aria-label="calendarTitle(calendar.name)"
      >
        <h3 class="clip">{{ calendarTitle(calendar.name) }}</h3>
        <NAlert v-if="calendar.missing_year" type="warning">
          <div class="row">
            <span class="grow">{{ t.missing(calendar.missing_year) }}</span>
            <NButton size="small" @click="addYear(calendar)">{{ t.enter(calendar.missing_year) }}</NButton>
          </div>
        </NAlert>
        <div class="years">
          <button
            v-for="(days, year) in calendar.years"
            :key="year"
            class="plain year"
            @click="editing = { name: calendar.name, year: Number(year) }"
          >
            <strong>{{ year }}</strong>
            <span class="small muted">{{ t.off(Object.keys(days.holidays ?? {}).length) }}</span>
            <span class="small muted">{{ t.worked(days.workdays?.length ?? 0) }}</span>
          </button>
          <AddButton dashed class="add" @click="addYear(calendar)">{{ calendarWords.addYear }}</AddButton>
        </div>
      </div>
      <YearDialog
        v-if="editing"
        v-bind="editing"
        :calendars="data"
        @changed="calendars.reload"
        @close="editing = undefined"
      />
    </LoadState>
  </PanelCard>
</template>

<style scoped>
.calendar {
  display: grid;
  gap: 8px;
  padding-top: 12px;
  border-top: 1px solid var(--line);
}
h3 {
  font-weight: 500;
}
.years {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(136px, 1fr));
  gap: 8px;
}
.year {
  display: grid;
  padding: 8px 12px;
  border: 1px solid var(--line);
  border-radius: 6px;
}
.year:hover {
  border-color: var(--accent);
}
.add {
  height: auto;
  min-height: 40px;
}
</style>

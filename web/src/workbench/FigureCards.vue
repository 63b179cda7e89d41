<script setup lang="ts">
import { computed } from 'vue'
import type { Schemas } from '@/api/types'
import { formatCount } from '@/common/format'
import { plural, texts } from '@/language'
import SparkLine from './SparkLine.vue'

const props = defineProps<{ dashboard: Schemas['Dashboard'] }>()

const t = texts({
  running: ['Running tasks', '运行中任务'],
  all: ['All tasks', '任务总数'],
  firings: ['Firings this month', '本月触发次数'],
  alerts: ['Open alerts', '当前告警'],
  live: (count: number) => [`${plural(count, 'run')} under way`, `${count} 个正在执行`],
  drafts: (count: number) => [plural(count, 'draft'), `其中草稿 ${count} 个`],
  today: (count: number) => [`${formatCount(count)} today`, `今日 ${formatCount(count)} 次`],
  raised: (count: number) => [`${count} raised today`, `今日新增 ${count} 条`],
  span: ['Each of the last 30 days', '最近 30 天的逐日变化'],
})

const cards = computed(() => {
  const { tasks, live_runs, firings_this_month, open_alerts, days } = props.dashboard
  const card = (
    title: string,
    figure: number,
    detail: string,
    key: 'started' | 'tasks' | 'runs' | 'alerts',
    to: string,
  ) => ({
    title,
    figure,
    detail,
    to,
    values: days.map((day) => day[key] ?? null),
    tone: key === 'alerts' ? (open_alerts ? 'bad' : 'idle') : 'accent',
  })
  const today = days.at(-1)
  return [
    card(t.running, today?.started ?? 0, t.live(live_runs), 'started', '/tasks?state=started'),
    card(t.all, tasks.total, t.drafts(tasks.draft), 'tasks', '/tasks'),
    card(t.firings, firings_this_month, t.today(today?.runs ?? 0), 'runs', '/tasks'),
    card(t.alerts, open_alerts, t.raised(today?.alerts ?? 0), 'alerts', '/alerts'),
  ]
})
</script>

<template>
  <div class="figures">
    <RouterLink v-for="{ title, figure, detail, to, values, tone } in cards" :key="title" :to="to" class="card figure">
      <span class="muted title">{{ title }}</span>
      <strong :class="{ bad: tone === 'bad' }">{{ formatCount(figure) }}</strong>
      <span class="small muted">{{ detail }}</span>
      <SparkLine class="spark" :values="values" :label="t.span" :style="{ color: `var(--${tone})` }" />
    </RouterLink>
  </div>
</template>

<style scoped>
.figures {
  display: grid;
  grid-template-columns: repeat(4, minmax(0, 1fr));
  gap: 14px;
}
.figure {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  column-gap: 16px;
  padding: 14px 16px;
  color: inherit;
}
.figure:hover {
  border-color: var(--faint);
}
.title {
  grid-column: 1 / 3;
}
strong {
  font-size: 28px;
  font-weight: 600;
  line-height: 1.35;
}
.spark {
  grid-area: 2 / 2 / 4;
  place-self: end;
  width: min(100%, 140px);
  height: 44px;
}
@media (max-width: 1000px) {
  .figures {
    grid-template-columns: repeat(2, minmax(0, 1fr));
  }
}
</style>

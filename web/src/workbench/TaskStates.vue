<script setup lang="ts">
import { computed } from 'vue'
import type { Schemas } from '@/api/types'
import { formatCount } from '@/common/format'
import PanelCard from '@/common/PanelCard.vue'
import { texts } from '@/language'
import { taskStateNames } from '@/language/words'

const props = defineProps<{ tasks: Schemas['Dashboard']['tasks'] }>()
const t = texts({
  title: ['Task states', '任务状态分布'],
  failing: ['Failing or late', '出错或逾期'],
  well: ['Running well', '运行正常'],
  tasks: ['in all', '个任务'],
})

const arcs = computed(() => {
  let start = 0
  const arc = (state: 'started' | 'failing' | 'stopped' | 'draft', colour: string) => {
    const count = props.tasks[state]
    const name = { ...taskStateNames, started: t.well, failing: t.failing }[state]
    const to = state === 'failing' ? '/alerts' : `/tasks?state=${state}`
    start += count
    return { name, to, count, start: start - count, colour: `var(--${colour})` }
  }
  return [arc('started', 'good'), arc('failing', 'bad'), arc('stopped', 'faint'), arc('draft', 'warn')]
})
</script>

<template>
  <PanelCard :title="t.title">
    <div class="row states">
      <svg viewBox="0 0 100 100" aria-hidden="true">
        <circle cx="50" cy="50" r="43" stroke="var(--line)" />
        <circle
          v-for="{ name, count, start, colour } in arcs.filter(({ count }) => count)"
          :key="name"
          cx="50"
          cy="50"
          r="43"
          transform="rotate(-90 50 50)"
          :pathLength="tasks.total"
          :stroke="colour"
          :stroke-dasharray="`${count} ${tasks.total}`"
          :stroke-dashoffset="-start"
        />
        <text x="50" y="52" font-size="18" font-weight="600" fill="var(--text)">{{ formatCount(tasks.total) }}</text>
        <text x="50" y="65" font-size="8" fill="var(--muted)">{{ t.tasks }}</text>
      </svg>
      <div class="legend">
        <RouterLink v-for="{ name, to, count, colour } in arcs" :key="name" :to="to" class="plain row">
          <i :style="{ background: colour }" />
          <span class="grow muted">{{ name }}</span>
          <strong>{{ formatCount(count) }}</strong>
        </RouterLink>
      </div>
    </div>
  </PanelCard>
</template>

<style scoped>
.states {
  flex: 1;
  gap: 8%;
  justify-content: center;
}
svg {
  width: min(168px, 50%);
  text-anchor: middle;
}
circle {
  fill: none;
  stroke-width: 11;
}
.legend {
  display: grid;
  gap: 8px;
  min-width: 112px;
}
i {
  width: 8px;
  height: 8px;
  border-radius: 50%;
}
strong {
  font-weight: 600;
}
</style>

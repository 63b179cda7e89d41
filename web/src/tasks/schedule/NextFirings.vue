<script setup lang="ts">
import { CircleCheck } from '@lucide/vue'
import { formatClock, formatDate, formatWeekday } from '@/common/format'
import { say, texts } from '@/language'
import { shortClock } from './month'
import type { Reading } from './readings'

defineProps<{ reading: Reading }>()

const t = texts({
  next: ['Next runs', '接下来的执行时间'],
  over: ['It has no more runs to come.', '此后不会再执行。'],
})
</script>

<template>
  <div class="next-firings">
    <p class="description" role="status"><CircleCheck :size="15" /> {{ say(reading.summary) }}</p>
    <p v-for="note in reading.notes" :key="note" class="note small">{{ note }}</p>
    <p class="small muted">{{ reading.next.length ? `${t.next} · ${reading.timezone}` : t.over }}</p>
    <ol class="plain" :aria-label="t.next">
      <li v-for="at in reading.next" :key="at">
        {{ formatDate(at, reading.timezone) }}
        <span class="muted">{{ formatWeekday(at, reading.timezone) }}</span>
        {{ shortClock(formatClock(at, reading.timezone)) }}
      </li>
    </ol>
  </div>
</template>

<style scoped>
.next-firings {
  display: grid;
  gap: 6px;
  align-content: start;
}
.description {
  display: flex;
  gap: 6px;
  padding-top: 3px;
  font-weight: 600;
}
.lucide {
  margin-top: 3px;
  color: var(--good);
}
.note {
  padding: 4px 8px;
  border-radius: 6px;
  background: var(--warn-soft);
  color: var(--warn);
}
li {
  display: grid;
  grid-template-columns: 6.6em 2.9em auto;
  font-size: 13px;
  line-height: 24px;
}
</style>

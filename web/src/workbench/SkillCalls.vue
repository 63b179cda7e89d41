<script setup lang="ts">
import { ChartBar } from '@lucide/vue'
import { computed } from 'vue'
import type { Schemas } from '@/api/types'
import EmptyState from '@/common/EmptyState.vue'
import { formatCount } from '@/common/format'
import PanelCard from '@/common/PanelCard.vue'
import { useSkills } from '@/common/skills'
import { texts } from '@/language'

const props = defineProps<{ skills: Schemas['Dashboard']['skills'] }>()
const t = texts({
  title: ['Calls per skill', '技能调用量'],
  span: ['Last 30 days', '近 30 天'],
  none: ['No calls yet', '还没有调用'],
  failed: (count: number) => [`${formatCount(count)} failed`, `失败 ${formatCount(count)} 次`],
})

const { titleOf } = useSkills()
const most = computed(() => Math.max(...props.skills.map(({ calls }) => calls)))
const width = (count: number) => ({ width: `${(count / most.value) * 100}%` })
</script>

<template>
  <PanelCard :title="t.title">
    <template #aside>
      <span class="small muted">{{ t.span }}</span>
    </template>
    <ul v-if="skills.length" class="plain">
      <li v-for="{ skill, calls, failed } in skills" :key="skill" :title="t.failed(failed)">
        <span class="clip">{{ titleOf(skill) }}</span>
        <span class="bar">
          <i v-if="calls > failed" :style="width(calls - failed)" />
          <i v-if="failed" class="failed" :style="width(failed)" />
        </span>
        <span class="muted count">{{ formatCount(calls) }}</span>
      </li>
    </ul>
    <EmptyState v-else :icon="ChartBar" :title="t.none" />
  </PanelCard>
</template>

<style scoped>
ul {
  display: grid;
  grid-template-columns: fit-content(45%) 1fr auto;
  gap: 12px 10px;
  align-items: center;
  max-height: 252px;
  overflow: auto;
  font-size: 13px;
}
li {
  display: contents;
}
.bar {
  display: flex;
  gap: 1px;
}
i {
  min-width: 2px;
  height: 8px;
  border-radius: 2px;
  background: var(--accent);
}
.failed {
  background: var(--bad);
}
.count {
  text-align: end;
}
</style>

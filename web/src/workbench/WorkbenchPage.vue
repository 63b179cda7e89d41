<script setup lang="ts">
import { api } from '@/api'
import { canEdit } from '@/api/space'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import FigureCards from './FigureCards.vue'
import HostGauges from './HostGauges.vue'
import RunTrend from './RunTrend.vue'
import ShortcutLinks from './ShortcutLinks.vue'
import SkillCalls from './SkillCalls.vue'
import TaskStates from './TaskStates.vue'
import UpcomingFirings from './UpcomingFirings.vue'

const dashboard = useLoad(() => api.get('/dashboard'), { every: 5000 })
</script>

<template>
  <div class="page">
    <LoadState v-slot="{ data }" :load="dashboard">
      <FigureCards :dashboard="data" />
      <ShortcutLinks v-if="canEdit" />
      <div class="panels">
        <RunTrend class="trend" :days="data.days" />
        <TaskStates :tasks="data.tasks" />
        <UpcomingFirings :upcoming="data.upcoming" />
        <SkillCalls :skills="data.skills" />
        <HostGauges />
      </div>
    </LoadState>
  </div>
</template>

<style scoped>
.panels {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: 14px;
}
.trend {
  grid-column: span 2;
}
@media (max-width: 1000px) {
  .panels {
    grid-template-columns: repeat(2, minmax(0, 1fr));
  }
}
</style>

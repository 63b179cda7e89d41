<!-- The latest of the team's audit entries, in brief. -->
<script setup lang="ts">
import { apiIn } from '@/api'
import { describeAction } from '@/audit/actions'
import { describeDetail } from '@/audit/details'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PanelCard from '@/common/PanelCard.vue'
import { texts } from '@/language'
import RelativeTime from '@/tasks/list/RelativeTime.vue'
import { teamWords } from '../teams'

const props = defineProps<{ team: string; news: number }>()

const t = texts({ all: ['The whole log', '全部日志'] })

const entries = useLoad(() => apiIn(props.team).get('/audit', { params: { query: { limit: 8, outcome: 'done' } } }), {
  on: () => props.news,
})
</script>

<template>
  <PanelCard :title="teamWords.log">
    <template #aside
      ><RouterLink class="small" :to="{ query: { tab: 'log' } }">{{ t.all }}</RouterLink></template
    >
    <LoadState v-slot="{ data }" :load="entries">
      <ul class="plain">
        <li v-for="entry in data.items" :key="entry.id">
          <p class="row">
            <span class="grow clip">{{ describeAction(entry.action) }}</span>
            <RelativeTime class="small muted" :at="entry.at" />
          </p>
          <p class="small muted clip" :title="describeDetail(entry)">
            {{ [entry.username, describeDetail(entry)].filter(Boolean).join(' · ') }}
          </p>
        </li>
      </ul>
    </LoadState>
  </PanelCard>
</template>

<style scoped>
li {
  padding: 6px 0;
  border-top: 1px solid var(--line);
  line-height: 1.45;
}
</style>

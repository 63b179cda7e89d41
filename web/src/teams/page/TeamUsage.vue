<script setup lang="ts">
import { computed } from 'vue'
import type { Schemas } from '@/api/types'
import { formatCount } from '@/common/format'
import PanelCard from '@/common/PanelCard.vue'
import ListTable from '@/configuration/ListTable.vue'
import { texts } from '@/language'
import { statusNames } from '@/language/words'
import RunTrend from '@/workbench/RunTrend.vue'
import { teamWords } from '../teams'
import FigureList from './FigureList.vue'

const props = defineProps<{ usage: Schemas['TeamUsage'] }>()

const t = texts({
  title: ['The last 30 days', '近 30 天'],
  calls: ['Model calls', '模型调用'],
  tokens: ['Tokens', 'Token 用量'],
  member: ['With the rights of', '执行身份'],
})

function figuresOf({ runs, succeeded, failed, cancelled, model_calls, tokens }: Schemas['Activity']) {
  return {
    [teamWords.runs]: formatCount(runs),
    [statusNames.succeeded]: formatCount(succeeded),
    [statusNames.failed]: formatCount(failed),
    [statusNames.cancelled]: formatCount(cancelled),
    [t.calls]: formatCount(model_calls),
    [t.tokens]: formatCount(tokens),
  }
}
const total = computed(() => figuresOf(props.usage.total))
</script>

<template>
  <PanelCard :title="t.title"><FigureList :figures="total" /></PanelCard>
  <RunTrend :days="usage.days" />
  <ListTable v-if="usage.members.length" :headings="[t.member, ...Object.keys(total)]">
    <tr v-for="member in usage.members" :key="member.id">
      <td>{{ member.name }}</td>
      <td v-for="(figure, title) in figuresOf(member)" :key="title" class="whole">{{ figure }}</td>
    </tr>
  </ListTable>
</template>

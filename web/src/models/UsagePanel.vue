<script setup lang="ts">
import { NButton, NCheckbox, NRadioButton, NRadioGroup } from 'naive-ui'
import { computed, ref } from 'vue'
import { api } from '@/api'
import { isAdmin } from '@/api/login'
import type { Schemas } from '@/api/types'
import { formatCount } from '@/common/format'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PanelCard from '@/common/PanelCard.vue'
import ListTable from '@/configuration/ListTable.vue'
import { texts } from '@/language'
import BudgetsDialog from './BudgetsDialog.vue'
import { modelWords } from './models'

const t = texts({
  title: ['Usage', '用量'],
  span: ['Last 30 days', '最近 30 天'],
  today: (calls: string, tokens: string) => [
    `Yours today: calls ${calls}, tokens ${tokens}`,
    `我今天的用量：调用 ${calls} 次，token ${tokens} 个`,
  ],
  everyone: ['All users', '所有用户'],
  days: ['Day', '日期'],
  users: ['User', '用户'],
  agents: ['Agent', '智能体'],
  models: ['Model', '模型'],
  input: ['Tokens read', '输入 token'],
  output: ['Tokens written', '输出 token'],
  steps: ['Steps with no agent', '未指定智能体的步骤'],
  deleted: ['A deleted agent', '已删除的智能体'],
  estimated: [
    '≈ Partly estimated: a reply was cut short, or its server gave no count.',
    '≈ 含估算值：回复中途停止，或模型服务没有给出用量。',
  ],
  none: ['No model has been asked yet.', '还没有调用过模型。'],
})

const [everyone, isBudgeting] = [ref(false), ref(false)]
const usage = useLoad(() => api.get('/models/usage', { params: { query: { everyone: everyone.value } } }), {
  on: everyone,
  every: 10_000,
})
const groups = computed(() => ['days', everyone.value ? 'users' : 'agents', 'models'] as const)
const place = ref(0)
const group = computed(() => groups.value[place.value] ?? 'days')

const outOf = (spent: number, limit?: number | null) =>
  limit == null ? formatCount(spent) : `${formatCount(spent)} / ${formatCount(limit)}`
const describeToday = ({ today, limits }: Schemas['ModelUsage']) =>
  t.today(outOf(today.calls, limits.calls), outOf(today.input_tokens + today.output_tokens, limits.tokens))
</script>

<template>
  <PanelCard :title="t.title">
    <template #aside>
      <NButton v-if="isAdmin" size="small" @click="isBudgeting = true">{{ modelWords.budgets }}</NButton>
    </template>
    <LoadState v-slot="{ data }" :load="usage">
      <p>{{ describeToday(data) }}</p>
      <div class="row wrap">
        <NRadioGroup v-model:value="place" size="small">
          <NRadioButton v-for="(name, index) in groups" :key="name" :value="index">{{ t[name] }}</NRadioButton>
        </NRadioGroup>
        <NCheckbox v-if="isAdmin" v-model:checked="everyone">{{ t.everyone }}</NCheckbox>
        <span class="grow" />
        <span class="small muted">{{ t.span }}</span>
      </div>
      <ListTable v-if="data[group].length" :headings="[t[group], modelWords.calls, t.input, t.output]">
        <tr v-for="sum in data[group]" :key="sum.id ?? sum.name">
          <td class="name" :class="{ muted: !sum.name }">{{ sum.name || (sum.id ? t.deleted : t.steps) }}</td>
          <td class="whole">{{ formatCount(sum.calls) }}</td>
          <td v-for="(tokens, index) in [sum.input_tokens, sum.output_tokens]" :key="index" class="whole">
            {{ sum.estimated_calls ? '≈' : '' }} {{ formatCount(tokens) }}
          </td>
        </tr>
      </ListTable>
      <p v-else class="muted">{{ t.none }}</p>
      <p v-if="data.days.some((day) => day.estimated_calls)" class="small muted">{{ t.estimated }}</p>
    </LoadState>
    <BudgetsDialog v-if="isBudgeting" @saved="usage.reload" @close="isBudgeting = false" />
  </PanelCard>
</template>

<style scoped>
.name {
  min-width: 8em;
}
</style>

<script setup lang="ts">
import { ShieldCheck } from '@lucide/vue'
import { NRadioButton, NRadioGroup } from 'naive-ui'
import { computed, ref } from 'vue'
import { useRoute } from 'vue-router'
import { api } from '@/api'
import EmptyState from '@/common/EmptyState.vue'
import { useLoad, usePages } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import { texts } from '@/language'
import ApprovalCard from '@/monitor/ApprovalCard.vue'
import AlertCard from './AlertCard.vue'
import { useInbox } from './inbox'

const t = texts({
  approvals: ['Waiting for approval', '等待审批'],
  alerts: ['Alerts', '告警'],
  open: ['Open', '未关闭'],
  closed: ['Closed', '已关闭'],
  allTasks: ['Show all tasks’ alerts', '查看全部任务的告警'],
  noneOpen: ['No open alerts', '没有未关闭的告警'],
  noneClosed: ['No closed alerts', '没有已关闭的告警'],
  hint: [
    'A task alerts when it fails, or is not done by the time you need it.',
    '任务执行失败，或到了要求的时间仍未完成时，会在这里告警。',
  ],
})

const [route, inbox] = [useRoute(), useInbox()]
const state = ref<'open' | 'closed'>('open')
const filter = computed(() => ({ state: state.value, task: route.query.task?.toString() }))

const approvals = usePages((query) => api.get('/approvals', { params: { query } }), { every: 4000 })
const members = useLoad(async () => (await api.get('/members')).items)
const alerts = usePages((paging) => api.get('/alerts', { params: { query: { ...paging, ...filter.value } } }), {
  on: filter,
  every: 4000,
})
const refresh = () => Promise.all([alerts.reload(), inbox.reload()])
</script>

<template>
  <div class="page">
    <template v-if="approvals.data?.items.length || approvals.error">
      <h2>{{ t.approvals }}</h2>
      <LoadState v-slot="{ data }" :load="approvals">
        <ApprovalCard
          v-for="approval in data.items"
          :key="approval.id"
          :approval="approval"
          @decided="approvals.reload"
        />
      </LoadState>
    </template>
    <div class="row">
      <h2 class="grow">{{ t.alerts }}</h2>
      <RouterLink v-if="filter.task" to="/alerts">{{ t.allTasks }}</RouterLink>
      <NRadioGroup v-model:value="state" size="small">
        <NRadioButton value="open">{{ t.open }}</NRadioButton>
        <NRadioButton value="closed">{{ t.closed }}</NRadioButton>
      </NRadioGroup>
    </div>
    <LoadState :load="alerts">
      <template #empty>
        <EmptyState
          class="card"
          :icon="ShieldCheck"
          :title="state === 'open' ? t.noneOpen : t.noneClosed"
          :hint="t.hint"
        />
      </template>
      <template #default="{ data }">
        <AlertCard
          v-for="alert in data.items"
          :key="alert.id"
          :alert="alert"
          :members="members.data ?? []"
          @changed="refresh"
        />
      </template>
    </LoadState>
  </div>
</template>

<style scoped>
.page {
  gap: 10px;
}
</style>

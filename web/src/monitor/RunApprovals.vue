<!-- The approvals that a run is waiting for, its sub-tasks' included. -->
<script setup lang="ts">
import { computed } from 'vue'
import { api, everything } from '@/api'
import type { Run, Step } from '@/api/types'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import { texts } from '@/language'
import ApprovalCard from './ApprovalCard.vue'

const props = defineProps<{ run: Run; waiting: Step[] }>()

const t = texts({
  more: (count: number) => [`${count} more will appear as these are decided.`, `处理完以上审批后，还有 ${count} 项。`],
})
const MOST_SHOWN = 3

const blocked = computed(() => props.waiting.filter((step) => step.waiting_for === 'approval' || step.child))
const parents = new Map<string, string | null | undefined>()

async function isWithinRun(id?: string | null): Promise<boolean> {
  if (!id) return false
  if (id === props.run.id || blocked.value.some(({ child }) => child === id)) return true
  if (!blocked.value.some(({ child }) => child)) return false
  if (!parents.has(id)) parents.set(id, (await api.get('/runs/{id}', { params: { path: { id } } })).parent)
  return isWithinRun(parents.get(id))
}

const approvals = useLoad(
  async () => {
    const pending = blocked.value.length
      ? await everything((query) => api.get('/approvals', { params: { query } }))
      : []
    const own = []
    for (const approval of pending) if (await isWithinRun(approval.run)) own.push(approval)
    return own.sort((a, b) => a.id.localeCompare(b.id))
  },
  { on: computed(() => blocked.value.length > 0), every: 2000 },
)
</script>

<template>
  <LoadState v-if="approvals.data?.length || approvals.error" v-slot="{ data }" :load="approvals">
    <ApprovalCard
      v-for="each in data.slice(0, MOST_SHOWN)"
      :key="each.id"
      :approval="each"
      @decided="approvals.reload"
    />
    <p v-if="data.length > MOST_SHOWN" class="small muted">{{ t.more(data.length - MOST_SHOWN) }}</p>
  </LoadState>
</template>

<!-- Leads to the monitor of the run's task. A run that has no task, such as an agent's turn, is shown here. -->
<script setup lang="ts">
import { defineAsyncComponent, watch } from 'vue'
import { useRouter } from 'vue-router'
import { api } from '@/api'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import RunPanel from './RunPanel.vue'

const TurnPanel = defineAsyncComponent(() => import('./TurnPanel.vue'))

const props = defineProps<{ id: string }>()

const router = useRouter()
const run = useLoad(() => api.get('/runs/{id}', { params: { path: { id: props.id } } }))
watch(
  () => run.data?.task,
  (task) => task && router.replace({ path: `/tasks/${task}`, query: { run: props.id } }),
)
</script>

<template>
  <div class="page">
    <LoadState v-slot="{ data }" :load="run"
      ><TurnPanel v-if="data.kind === 'agent'" :turn="data" /><RunPanel v-else-if="!data.task" :id="id"
    /></LoadState>
  </div>
</template>

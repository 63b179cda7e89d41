<!-- What a step warned of in a run's log. -->
<script setup lang="ts">
import { NAlert } from 'naive-ui'
import { computed } from 'vue'
import { api } from '@/api'
import { usePages } from '@/common/load'
import { translate } from '@/language/server'
import { splitPath } from '@/monitor/record'

const props = defineProps<{ run: string; stepId?: string }>()

const LINES_SEARCHED = 2000

const log = usePages(
  (query) => api.get('/runs/{id}/logs', { params: { path: { id: props.run }, query } }),
  {},
  LINES_SEARCHED,
)
const warnings = computed(() => {
  const lines = log.data?.items.filter(
    ({ level, step }) => level === 'warn' && splitPath(step ?? '')[0] === props.stepId,
  )
  return new Set(lines?.map(({ message }) => message))
})
</script>

<template>
  <NAlert v-if="warnings.size" type="warning" :show-icon="false">
    <div class="lines">
      <p v-for="message in warnings" :key="message">{{ translate(message) }}</p>
    </div>
  </NAlert>
</template>

<style scoped>
.lines {
  max-height: 140px;
  overflow-y: auto;
  font-size: 13px;
  overflow-wrap: anywhere;
}
</style>

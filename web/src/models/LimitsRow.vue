<!-- Two limits, as a row of a table. -->
<script setup lang="ts">
import { NInputNumber } from 'naive-ui'
import type { Schemas } from '@/api/types'
import { modelWords } from './models'

defineProps<{ label: string; isRequired?: boolean }>()
const limits = defineModel<Schemas['DailyLimits']>({ required: true })
</script>

<template>
  <tr>
    <td class="label">{{ label }}</td>
    <td v-for="key in ['calls', 'tokens'] as const" :key="key" class="limit">
      <NInputNumber
        :value="limits[key] ?? null"
        size="small"
        :min="0"
        :max="1e15"
        :show-button="false"
        :placeholder="isRequired ? '' : modelWords.noLimit"
        :input-props="{ 'aria-label': `${label}: ${modelWords[key]}` }"
        @update:value="limits = { ...limits, [key]: $event === null ? null : Math.round($event) }"
      />
    </td>
    <td class="actions"><slot /></td>
  </tr>
</template>

<style scoped>
.label {
  min-width: 7em;
}
.limit {
  width: 26%;
  min-width: 9em;
}
</style>

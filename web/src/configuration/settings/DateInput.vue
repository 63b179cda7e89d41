<script setup lang="ts">
import { NInput } from 'naive-ui'

defineProps<{ label: string; year: number }>()
const date = defineModel<string>({ required: true })
</script>

<template>
  <NInput
    v-model:value="date"
    class="date-input"
    placeholder=""
    :input-props="{ type: 'date', 'aria-label': label, min: `${year}-01-01`, max: `${year}-12-31` }"
  />
</template>

<style scoped>
.date-input {
  flex: none;
  width: 150px;
}
</style>

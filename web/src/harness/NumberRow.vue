<script setup lang="ts">
import { NInputNumber } from 'naive-ui'
import FormField from '@/common/FormField.vue'
import SettingRow from '@/common/SettingRow.vue'

defineProps<{ title: string; explanation: string; field: string; step?: number; unit?: string }>()
const value = defineModel<number | null>({ required: true })
</script>

<template>
  <SettingRow :title="title" :explanation="explanation">
    <FormField :field="field">
      <NInputNumber v-model:value="value" :step="step" placeholder="" :input-props="{ 'aria-label': title }">
        <template v-if="unit" #suffix>
          <span class="muted">{{ unit }}</span>
        </template>
      </NInputNumber>
    </FormField>
  </SettingRow>
</template>

<style scoped>
.n-input-number {
  max-width: 220px;
}
</style>

<script setup lang="ts">
import { NInputNumber } from 'naive-ui'
import FormField from '@/common/FormField.vue'

defineProps<{ label: string; min: number; max?: number; placeholder?: string }>()
const count = defineModel<number | null>()
</script>

<template>
  <FormField v-slot="{ id }" :label="label">
    <NInputNumber
      v-model:value="count"
      :min="min"
      :max="max"
      :validator="Number.isInteger"
      :placeholder="placeholder ?? ''"
      :show-button="false"
      :input-props="{ id, inputmode: 'numeric' }"
    />
  </FormField>
</template>

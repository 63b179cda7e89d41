<script setup lang="ts">
import { NInputNumber } from 'naive-ui'
import FormField from '@/common/FormField.vue'

const number = defineModel<number>({ required: true })
</script>

<template>
  <FormField v-slot="{ id }">
    <NInputNumber
      :value="number"
      :min="0"
      :validator="Number.isInteger"
      placeholder=""
      :input-props="{ id }"
      @update:value="number = $event ?? 0"
    />
  </FormField>
</template>

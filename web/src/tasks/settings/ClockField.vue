<!-- The browser's own control gives `08:30` or `2027-01-04`, in no zone, and can be typed into. -->
<script setup lang="ts">
import { NInput } from 'naive-ui'
import FormField from '@/common/FormField.vue'

defineProps<{ label: string; type: 'time' | 'date' }>()
const text = defineModel<string>({ required: true })
</script>

<template>
  <FormField v-slot="{ id }" :label="label">
    <NInput v-model:value="text" placeholder="" :input-props="{ id, type }" />
  </FormField>
</template>

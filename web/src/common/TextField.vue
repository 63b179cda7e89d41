<script setup lang="ts">
import { NInput } from 'naive-ui'
import FormField from './FormField.vue'

defineProps<{
  label: string
  type?: 'password' | 'textarea'
  placeholder?: string
  autocomplete?: string
  autofocus?: boolean
  disabled?: boolean
}>()
const text = defineModel<string | null>()
</script>

<template>
  <FormField v-slot="{ id }" :label="label">
    <NInput
      :value="text ?? ''"
      :type="type"
      :placeholder="placeholder ?? ''"
      :autofocus="autofocus"
      :disabled="disabled || undefined"
      :autosize="type === 'textarea' && { minRows: 2, maxRows: 10 }"
      :input-props="{ id, autocomplete: autocomplete ?? 'off' }"
      show-password-on="click"
      @update:value="text = $event"
    />
  </FormField>
</template>

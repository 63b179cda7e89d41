<!-- What is no number stays as typed, and the server says so at the field. Naive's own would drop it. -->
<script setup lang="ts">
import { NInput } from 'naive-ui'
import { readTypedNumber } from '@/steps/values/expression'
import { useTyping } from './typing'

defineProps<{ id?: string; placeholder?: string }>()
const model = defineModel<unknown>()

const text = useTyping(
  model,
  (value) => String(value ?? ''),
  (typed): unknown => readTypedNumber(typed) ?? (typed.trim() || undefined),
)
</script>

<template>
  <NInput
    v-model:value="text"
    :placeholder="placeholder ?? ''"
    :input-props="{ id, inputmode: 'decimal', autocomplete: 'off' }"
  />
</template>

<script setup lang="ts">
import ChipInput from '@/steps/values/ChipInput.vue'
import { useScope } from '@/steps/values/scope'
import { jsonToParts, partsToJson } from './json'
import { useTyping } from './typing'

withDefaults(defineProps<{ label: string; placeholder?: string; rows?: number }>(), { rows: 3 })
const model = defineModel<unknown>()

const hasChips = !!useScope()
const parts = useTyping(
  model,
  (value) => jsonToParts(value, hasChips),
  (typed) => partsToJson(typed, hasChips),
)
</script>

<template>
  <ChipInput v-model="parts" :label="label" :placeholder="placeholder" :rows="rows" mono />
</template>

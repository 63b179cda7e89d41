<script setup lang="ts">
import { computed } from 'vue'
import ChoiceField from '@/configuration/ChoiceField.vue'
import { levelName, LEVELS, rankOf, type Level } from './teams'

/** With `upTo`, no higher level is offered. */
const props = defineProps<{ upTo?: Level | null }>()
const level = defineModel<Level | null>({ required: true })

const choices = computed(() =>
  [null, ...LEVELS]
    .filter((one) => props.upTo === undefined || rankOf(one) <= rankOf(props.upTo))
    .map((one) => ({ value: one ?? ('' as const), label: levelName(one) })),
)
</script>

<template>
  <ChoiceField :model-value="level ?? ''" :choices="choices" @update:model-value="level = $event || null" />
</template>

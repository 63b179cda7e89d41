<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { taskStateNames } from '@/language/words'
import ToneTag from './ToneTag.vue'

defineProps<{ state: Schemas['TaskState'] }>()
const TONES = { started: 'good', stopped: 'idle', draft: 'warn' } as const
</script>

<template>
  <ToneTag :tone="TONES[state]">{{ taskStateNames[state] }}</ToneTag>
</template>

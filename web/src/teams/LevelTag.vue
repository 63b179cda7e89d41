<script setup lang="ts">
import type { Schemas } from '@/api/types'
import ToneTag from '@/common/ToneTag.vue'
import { levelNames } from '@/language/words'

defineProps<{ level?: Schemas['Sensitivity'] | null }>()
const TONES = { internal: 'accent', confidential: 'warn', secret: 'bad', top_secret: 'bad' } as const
</script>

<template>
  <ToneTag v-if="level" :tone="TONES[level]">{{ levelNames[level] }}</ToneTag>
</template>

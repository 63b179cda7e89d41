<script setup lang="ts">
import type { Status } from '@/api/types'
import { texts } from '@/language'
import { statusNames } from '@/language/words'
import { STATUS_TONES } from './status'
import ToneTag from './ToneTag.vue'

defineProps<{ status: Status; degraded?: boolean }>()
const t = texts({ degraded: ['Partly done', '部分完成'] })
</script>

<template>
  <ToneTag v-if="degraded && status === 'succeeded'" tone="warn">{{ t.degraded }}</ToneTag>
  <ToneTag v-else :tone="STATUS_TONES[status]">{{ statusNames[status] }}</ToneTag>
</template>

<script setup lang="ts">
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'

defineProps<{ available: boolean }>()
const t = texts({ yes: ['Available', '可用'], no: ['Not available', '不可用'] })
</script>

<template>
  <ToneTag :tone="available ? 'good' : 'warn'">{{ available ? t.yes : t.no }}</ToneTag>
</template>

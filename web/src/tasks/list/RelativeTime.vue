<!-- On its own, so that the clock's tick draws only this again. -->
<script setup lang="ts">
import { formatRelative, formatTime } from '@/common/format'

defineProps<{ at: string }>()
</script>

<template>
  <time :datetime="at" :title="formatTime(at)">{{ formatRelative(at) }}</time>
</template>

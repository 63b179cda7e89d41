<script setup lang="ts">
import { texts } from '@/language'

defineProps<{ situations: string[] }>()
const t = texts({ during: (asked: string) => [`During “${asked}”`, `发生于“${asked}”`] })
</script>

<template>
  <p v-for="asked in situations" :key="asked" class="small muted clip" :title="asked">{{ t.during(asked) }}</p>
</template>

<script setup lang="ts">
import { apiUrl } from '@/api'
import { downloadFromServer } from '@/configuration/download'
import { useFeedback } from './feedback'

defineProps<{ path: string; query?: Record<string, string> }>()
const { attempt } = useFeedback()
</script>

<template>
  <a :href="apiUrl(path, query)" download @click.prevent="attempt(() => downloadFromServer(path, query))"><slot /></a>
</template>

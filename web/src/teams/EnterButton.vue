<script setup lang="ts">
import { LogIn } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { hrefIn, teamId } from '@/api/space'
import ToneTag from '@/common/ToneTag.vue'
import { teamWords } from './teams'

defineProps<{ team: string; size?: 'small' }>()
</script>

<template>
  <ToneTag v-if="team === teamId" tone="good">{{ teamWords.current }}</ToneTag>
  <NButton v-else tag="a" :href="hrefIn(team)" :size="size" secondary type="primary">
    <template #icon><LogIn :size="15" /></template>{{ teamWords.enter }}
  </NButton>
</template>

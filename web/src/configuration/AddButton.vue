<script setup lang="ts">
import { Plus } from '@lucide/vue'
import { NButton } from 'naive-ui'
</script>

<template>
  <NButton>
    <template #icon><Plus :size="16" /></template>
    <slot />
  </NButton>
</template>

<script setup lang="ts">
import { Search } from '@lucide/vue'
import { NInput } from 'naive-ui'

defineProps<{ label: string }>()
const text = defineModel<string>({ required: true })
</script>

<template>
  <NInput v-model:value="text" clearable :placeholder="label" :input-props="{ 'aria-label': label }">
    <template #prefix><Search :size="15" class="faint" /></template>
  </NInput>
</template>

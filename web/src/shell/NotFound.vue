<script setup lang="ts">
import { SearchX } from '@lucide/vue'
import EmptyState from '@/common/EmptyState.vue'
import { texts } from '@/language'

const t = texts({ title: ['There is no such page', '没有这个页面'], home: ['Go to the workbench', '回到工作台'] })
</script>

<template>
  <EmptyState :icon="SearchX" :title="t.title">
    <RouterLink to="/">{{ t.home }}</RouterLink>
  </EmptyState>
</template>

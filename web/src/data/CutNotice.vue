<script setup lang="ts">
import { NButton } from 'naive-ui'
import { texts } from '@/language'

defineProps<{ text: string; canGrow: boolean }>()
defineEmits<{ more: [] }>()

const t = texts({ more: ['Show more', '显示更多'] })
</script>

<template>
  <p class="cut-notice row wrap small muted">
    {{ text }}
    <NButton v-if="canGrow" text type="primary" size="tiny" @click="$emit('more')">{{ t.more }}</NButton>
  </p>
</template>

<style scoped>
.cut-notice {
  margin-top: 8px;
  padding-top: 8px;
  border-top: 1px dashed var(--line);
}
</style>

<script setup lang="ts">
import { ScanText } from '@lucide/vue'
import { defineAsyncComponent, ref } from 'vue'
import IconButton from '@/common/IconButton.vue'
import { texts } from '@/language'

const SentDialog = defineAsyncComponent(() => import('./SentDialog.vue'))

defineProps<{ run: string }>()

const t = texts({ title: ['What the model was sent', '发给模型的内容'] })
const isOpen = ref(false)
</script>

<template>
  <span class="row">
    <IconButton :icon="ScanText" :label="t.title" @click="isOpen = true" />
    <SentDialog v-if="isOpen" :title="t.title" :run="run" @close="isOpen = false" />
  </span>
</template>

<style scoped>
.row :deep(button) {
  color: inherit;
}
</style>

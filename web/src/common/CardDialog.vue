<!-- Mount it with `v-if`. It emits `close` on Escape, or on a click outside it. -->
<script setup lang="ts">
import { NModal } from 'naive-ui'

defineProps<{ title: string; width: number }>()
defineEmits<{ close: [] }>()
</script>

<template>
  <NModal
    show
    preset="card"
    :title="title"
    :aria-label="title"
    :closable="false"
    :style="{ width: `min(${width}px, 94vw)`, margin: '16px auto', overflowWrap: 'anywhere' }"
    @update:show="$emit('close')"
  >
    <slot />
    <template v-if="$slots.footer" #footer><slot name="footer" /></template>
  </NModal>
</template>

<script setup lang="ts">
import { NButton, NModal } from 'naive-ui'
import type { Task } from '@/api/types'
import { texts } from '@/language'
import WebhookFields from '../settings/WebhookFields.vue'

defineProps<{ task: Task }>()
defineEmits<{ close: [] }>()

const t = texts({
  title: ['The webhook is ready', 'Webhook 已生成'],
  done: ['I have copied it', '我已复制'],
})
</script>

<template>
  <NModal
    show
    preset="card"
    :title="t.title"
    :aria-label="t.title"
    :mask-closable="false"
    :close-on-esc="false"
    :closable="false"
    style="width: min(620px, 94vw)"
  >
    <div class="stack">
      <WebhookFields :task="task" />
      <NButton type="primary" class="done" @click="$emit('close')">{{ t.done }}</NButton>
    </div>
  </NModal>
</template>

<style scoped>
.done {
  align-self: end;
}
</style>

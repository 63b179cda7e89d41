<script setup lang="ts">
import { NButton } from 'naive-ui'
import type { Task } from '@/api/types'
import CardDialog from '@/common/CardDialog.vue'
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
  <CardDialog :title="t.title" :width="620">
    <div class="stack">
      <WebhookFields :task="task" />
      <NButton type="primary" class="done" @click="$emit('close')">{{ t.done }}</NButton>
    </div>
  </CardDialog>
</template>

<style scoped>
.done {
  align-self: end;
}
</style>

<script setup lang="ts">
import { Plus, Workflow } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { canEdit } from '@/api/space'
import { texts } from '@/language'

const t = texts({
  form: ['New task', '新建任务'],
  canvas: ['New on the canvas', '在画布上新建'],
})
</script>

<template>
  <div v-if="canEdit" class="row">
    <NButton @click="$router.push('/tasks/new/arrange')">
      <template #icon><Workflow :size="15" /></template>
      {{ t.canvas }}
    </NButton>
    <NButton type="primary" @click="$router.push('/tasks/new')">
      <template #icon><Plus :size="16" /></template>
      {{ t.form }}
    </NButton>
  </div>
</template>

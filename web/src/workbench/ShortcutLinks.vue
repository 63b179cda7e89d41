<script setup lang="ts">
import { Plug, Plus, Store, Upload, Workflow } from '@lucide/vue'
import { say } from '@/language'

const SHORTCUTS = [
  { icon: Plus, to: '/tasks/new', title: ['New task', '创建新任务'] },
  { icon: Workflow, to: '/tasks/new/arrange', title: ['Arrange steps', '编排新流程'] },
  { icon: Store, to: '/plaza/tasks', title: ['Browse the task plaza', '逛逛任务广场'] },
  { icon: Upload, to: '/configuration/files', title: ['Upload a file', '上传文件'] },
  { icon: Plug, to: '/configuration/connections', title: ['Connect data', '接入数据源'] },
] as const
</script>

<template>
  <div class="shortcuts">
    <RouterLink v-for="{ icon, to, title } in SHORTCUTS" :key="to" :to="to" class="card row">
      <component :is="icon" :size="16" class="link" />
      <span class="clip">{{ say(title) }}</span>
    </RouterLink>
  </div>
</template>

<style scoped>
.shortcuts {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(190px, 1fr));
  gap: 14px;
}
a {
  padding: 8px 16px;
  color: inherit;
}
a:hover {
  border-color: var(--faint);
}
</style>

<script setup lang="ts">
import { NAlert, NCheckbox } from 'naive-ui'
import { ref } from 'vue'
import { api } from '@/api'
import { canManage } from '@/api/space'
import type { Schemas } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import { texts } from '@/language'
import { describeFailure } from '@/language/server/failure'

const props = defineProps<{ server: Schemas['McpServer']; reload: () => Promise<unknown> }>()

const t = texts({
  help: [
    'Every tool counts as a write, whatever its server says: an agent asks before using it, and it is not repeated when its outcome is unknown. Tick those that you know to change nothing.',
    '不论服务器如何声明，每个工具都按写操作对待：智能体使用前需要审批，结果不明时不会重试。确认不会改动任何数据的工具，可以勾选“只读”。',
  ],
  readOnly: ['Only reads', '只读'],
})

const { attempt } = useFeedback()
const isSaving = ref(false)

async function mark(marked: string, isReadOnly: boolean) {
  const { id, tools: all } = props.server
  const tools = all.filter(({ name, read_only }) => (name === marked ? isReadOnly : read_only)).map(({ name }) => name)
  isSaving.value = true
  await attempt(() => api.put('/mcp-servers/{id}/read-only', { params: { path: { id } }, body: { tools } }))
  await props.reload()
  isSaving.value = false
}
</script>

<template>
  <p class="small muted">{{ t.help }}</p>
  <NAlert v-if="server.skipped.length" type="warning">
    <p v-for="{ operation, reason } in server.skipped" :key="operation">
      <span class="mono">{{ operation }}</span> {{ describeFailure(reason) }}
    </p>
  </NAlert>
  <ul class="plain">
    <li v-for="tool in server.tools" :key="tool.skill" class="row" :aria-label="tool.title">
      <div class="grow">
        <p class="names">
          {{ tool.title }} <span class="small muted mono">{{ tool.skill }}</span>
        </p>
        <p class="small muted clip" :title="tool.description">{{ tool.description }}</p>
      </div>
      <NCheckbox
        size="small"
        :checked="tool.read_only"
        :disabled="isSaving || !canManage"
        @update:checked="mark(tool.name, $event)"
      >
        {{ t.readOnly }}
      </NCheckbox>
    </li>
  </ul>
</template>

<style scoped>
li {
  padding: 8px 0;
  border-top: 1px solid var(--line);
}
li > :last-child {
  flex: none;
}
.names {
  overflow-wrap: anywhere;
}
</style>

<script setup lang="ts">
import { ChevronRight, Pencil, Trash2 } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { canEdit, canManage } from '@/api/space'
import type { Schemas } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import IconButton from '@/common/IconButton.vue'
import ToneTag from '@/common/ToneTag.vue'
import { testSaved } from '@/configuration/connections/trial'
import { plural, texts } from '@/language'
import { describeFailure } from '@/language/server/failure'
import { words } from '@/language/words'
import RelativeTime from '@/tasks/list/RelativeTime.vue'
import ToolList from './ToolList.vue'

const props = defineProps<{ server: Schemas['McpServer']; reload: () => Promise<unknown> }>()
defineEmits<{ edit: []; delete: [] }>()

const t = texts({
  http: ['Streamable HTTP', 'Streamable HTTP'],
  sse: ['SSE', 'SSE'],
  stdio: ['Program', '本机程序'],
  reached: ['Reached', '连接成功'],
  failed: ['Not reached', '连接失败'],
  untried: ['Connects when needed', '使用时连接'],
  test: ['Test', '测试'],
  tools: (count: number) => [plural(count, 'tool'), `${count} 个工具`],
  skipped: (count: number) => [`${count} left out`, `${count} 个未导入`],
  sandbox: [
    'The program runs in the sandbox. If it is not installed under /usr, edit this server and name its program folder.',
    '程序在沙箱中运行。如果它没有装在 /usr 下，请编辑此服务器并填写“程序目录”。',
  ],
})

const { attempt } = useFeedback()
const [isTesting, isOpen] = [ref(false), ref(false)]

async function test() {
  isTesting.value = true
  await attempt(() => testSaved(props.server.id))
  await props.reload()
  isTesting.value = false
}
</script>

<template>
  <article class="card server" :aria-label="server.name">
    <header class="row wrap">
      <div class="grow names">
        <h2 class="clip">{{ server.name }}</h2>
        <p class="small muted clip">{{ [t[server.transport], server.product].filter(Boolean).join(' · ') }}</p>
      </div>
      <div class="row" role="status">
        <ToneTag v-if="server.error" tone="bad">{{ t.failed }}</ToneTag>
        <ToneTag v-else-if="server.tried_at" tone="good">{{ t.reached }}</ToneTag>
        <ToneTag v-else tone="idle">{{ t.untried }}</ToneTag>
        <RelativeTime v-if="server.tried_at" class="small muted" :at="server.tried_at" />
      </div>
      <div class="row">
        <NButton v-if="canEdit" size="small" secondary type="primary" :loading="isTesting" @click="test">{{
          t.test
        }}</NButton>
        <IconButton v-if="canManage" :icon="Pencil" :label="words.edit" @click="$emit('edit')" />
        <IconButton v-if="canManage" :icon="Trash2" :label="words.delete" @click="$emit('delete')" />
      </div>
    </header>
    <p class="mono clip" :title="server.target">{{ server.target }}</p>
    <template v-if="server.error">
      <p class="small bad error">{{ describeFailure(server.error) }}</p>
      <p v-if="server.transport === 'stdio'" class="small muted">{{ t.sandbox }}</p>
    </template>
    <div v-if="server.listed_at" class="row">
      <button type="button" class="plain row" :aria-expanded="isOpen" @click="isOpen = !isOpen">
        <ChevronRight :size="15" class="muted" />
        {{ t.tools(server.tools.length) }}
      </button>
      <ToneTag v-if="server.skipped.length" tone="warn">{{ t.skipped(server.skipped.length) }}</ToneTag>
    </div>
    <ToolList v-if="isOpen" :server="server" :reload="reload" />
  </article>
</template>

<style scoped>
.server {
  display: flex;
  flex-direction: column;
  gap: 8px;
}
.names {
  flex-basis: 200px;
}
.error {
  white-space: pre-line;
  overflow-wrap: anywhere;
}
[aria-expanded='true'] > .lucide {
  rotate: 90deg;
}
</style>

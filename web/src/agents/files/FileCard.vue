<script setup lang="ts">
import { useFileDialog } from '@vueuse/core'
import { NButton } from 'naive-ui'
import { shallowRef } from 'vue'
import { refusal } from '@/api/refusal'
import { canEdit, hasLevel } from '@/api/space'
import { download } from '@/common/download'
import { useFeedback } from '@/common/feedback'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PanelCard from '@/common/PanelCard.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import type { Agent } from '../agents'
import FileDialog from './FileDialog.vue'
import { decode, readFile, type FileName } from './files'

const props = defineProps<{ agent: Agent; name: FileName }>()
const emit = defineEmits<{ changed: [] }>()

const MOST_BYTES = 2 * 1024 * 1024
const t = texts({
  'soul.md': ['The soul, as it is saved.', '已保存的角色定位。'],
  'memory.md': [
    'The agent’s rules. No edit or import can weaken a safety rule.',
    '智能体的规则。编辑或导入都不能削弱安全规则。',
  ],
  import: ['Import', '导入'],
  export: ['Export', '导出'],
  unreadable: ['Choose a Markdown text file of at most 2 MB.', '请选择不超过 2 MB 的 Markdown 文本文件。'],
})

const { attempt } = useFeedback()
const read = () => readFile(props.agent.id, props.name)
const load = useLoad(read)
const editing = shallowRef<{ stored: Awaited<ReturnType<typeof read>>; imported?: string }>()

/** The file is read afresh, since the other one's changes make versions too. */
async function edit(imported?: string) {
  editing.value = { stored: await read(), imported }
}

async function textOf(file: File): Promise<string> {
  const text =
    file.size <= MOST_BYTES &&
    (await file
      .arrayBuffer()
      .then((bytes) => decode(new Uint8Array(bytes)))
      .catch(() => false as const))
  if (text === false) throw refusal({ field: 'file', message: t.unreadable })
  return text
}

const picker = useFileDialog({ multiple: false, reset: true, accept: '.md,.markdown,.txt' })
picker.onChange((files) => {
  const file = files?.[0]
  if (file) void attempt(async () => edit(await textOf(file)))
})

const save = () => attempt(async () => download(props.name, (await read()).text, 'text/markdown'))

function follow() {
  emit('changed')
  void load.reload()
}
</script>

<template>
  <PanelCard :title="name">
    <template #aside>
      <NButton v-if="canEdit" size="small" @click="attempt(edit)">{{ words.edit }}</NButton>
      <NButton v-if="canEdit" size="small" @click="picker.open()">{{ t.import }}</NButton>
      <NButton v-if="!hasLevel" size="small" @click="save">{{ t.export }}</NButton>
    </template>
    <p class="small muted">{{ t[name] }}</p>
    <LoadState v-slot="{ data }" :load="load">
      <pre tabindex="0">{{ data.text }}</pre>
    </LoadState>
    <FileDialog
      v-if="editing"
      v-bind="editing"
      :agent="agent"
      :name="name"
      @saved="follow"
      @close="editing = undefined"
    />
  </PanelCard>
</template>

<style scoped>
pre {
  max-height: 55vh;
  padding: 10px 14px;
  overflow: auto;
  border-radius: 6px;
  background: var(--sunken);
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
</style>

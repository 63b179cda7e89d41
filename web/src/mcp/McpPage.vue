<script setup lang="ts">
import { Cable } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { ref, shallowRef } from 'vue'
import { api } from '@/api'
import { canManage } from '@/api/space'
import type { Schemas } from '@/api/types'
import EmptyState from '@/common/EmptyState.vue'
import { useFeedback } from '@/common/feedback'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import { useSkills } from '@/common/skills'
import AddButton from '@/configuration/AddButton.vue'
import type { Connection } from '@/configuration/connections/connection'
import ConnectionDialog from '@/configuration/connections/ConnectionDialog.vue'
import { shared } from '@/configuration/words'
import { texts } from '@/language'
import { words } from '@/language/words'
import PasteDialog from './PasteDialog.vue'
import ServerCard from './ServerCard.vue'

const t = texts({
  about: [
    'Their tools can be given to an agent, mounted in a conversation, or used as a task’s steps.',
    '这些服务器的工具可以授权给智能体、挂载到对话，也可以用作任务的步骤。',
  ],
  add: ['Add a server', '添加服务器'],
  paste: ['Paste JSON', '粘贴 JSON'],
  none: ['No MCP servers yet', '还没有 MCP 服务器'],
  noneHint: [
    'An MCP server offers another system’s functions as tools. Add its address, or paste the JSON from its instructions.',
    'MCP 服务器把其他系统的功能提供为工具。可以填写它的地址，也可以粘贴它的说明文档里的 JSON。',
  ],
  loss: [
    'Agents lose its tools, and steps that use them will fail. Its secret and its program’s own files are erased.',
    '智能体将失去它的工具，用到这些工具的步骤将会失败。它的凭据和程序自己保存的文件也会一并清除。',
  ],
})

const { attempt, confirm } = useFeedback()
const skills = useSkills()
const servers = useLoad(async () => (await api.get('/mcp-servers')).items, { every: 10_000 })
const [editing, isPasting] = [shallowRef<{ connection?: Connection }>(), ref(false)]

const reload = () => Promise.all([servers.reload(), skills.load.reload()])

function edit(id: Schemas['Id']) {
  return attempt(async () => {
    editing.value = { connection: await api.get('/connections/{id}', { params: { path: { id } } }) }
  })
}

async function remove({ id, name }: Schemas['McpServer']) {
  if (!(await confirm(shared.deleteTitle(name), t.loss, words.delete))) return
  await attempt(() => api.delete('/connections/{id}', { params: { path: { id } } }), shared.deleted)
  await reload()
}
</script>

<template>
  <div class="page">
    <div class="row wrap">
      <p class="grow muted" style="flex-basis: 260px">{{ t.about }}</p>
      <NButton v-if="canManage" @click="isPasting = true">{{ t.paste }}</NButton>
      <AddButton v-if="canManage" type="primary" @click="editing = {}">{{ t.add }}</AddButton>
    </div>
    <LoadState :load="servers">
      <template #empty><EmptyState class="card" :icon="Cable" :title="t.none" :hint="t.noneHint" /></template>
      <template #default="{ data }">
        <ServerCard
          v-for="server in data"
          :key="server.id"
          :server="server"
          :reload="reload"
          @edit="edit(server.id)"
          @delete="remove(server)"
        />
      </template>
    </LoadState>
    <ConnectionDialog v-if="editing" kind="mcp" v-bind="editing" @saved="reload" @close="editing = undefined" />
    <PasteDialog v-if="isPasting" @saved="reload" @close="isPasting = false" />
  </div>
</template>

<script setup lang="ts">
import { computed } from 'vue'
import type { Schemas } from '@/api/types'
import type { Load } from '@/common/load'
import { useSkills } from '@/common/skills'
import { texts } from '@/language'
import { keyOf } from '@/tasks/keyOf'
import type { AgentDocument } from '../agents'
import { forbid, permit, permits } from '../permits'
import AllOrSome from './AllOrSome.vue'
import NamesField from './NamesField.vue'

const props = defineProps<{ connections: Load<Schemas['Connection'][]> }>()
const agent = defineModel<AgentDocument>({ required: true })

const t = texts({
  connections: ['Connections', '连接'],
  all: ['Every connection, with those added later', '全部连接，包括以后添加的'],
  help: [
    'A skill of an imported API or an MCP server needs that connection too. Its own models need not be listed.',
    '导入的接口和 MCP 服务器的技能，也需要对应的连接。它自己的模型无需列出。',
  ],
  servers: ['MCP servers', 'MCP 服务器'],
  serversHelp: [
    'It may use all of their tools, also later ones. To permit only some, tick those among the skills.',
    '授权其全部工具，包括以后新增的。只想授权一部分时，请在技能列表中勾选。',
  ],
})

const skills = useSkills().load
const bound = keyOf(agent, 'connections', null)
const servers = computed(() => props.connections.data?.filter(({ kind }) => kind === 'mcp'))
const toolsOf = (server: string) => `mcp.${server}.*`
const isMounted = (server: string) =>
  permits(agent.value.skills, toolsOf(server)) && (bound.value?.includes(server) ?? true)
const mounted = computed(() => servers.value?.map(({ name }) => name).filter(isMounted) ?? [])

function mount(wanted?: string[] | null) {
  const added = wanted?.filter((server) => !isMounted(server)) ?? []
  const dropped = mounted.value.filter((server) => !wanted?.includes(server))
  const kept = forbid(agent.value.skills ?? [], dropped.map(toolsOf), skills.data?.map(({ name }) => name) ?? [])
  const connections = bound.value && [...new Set([...bound.value, ...added])]
  agent.value = { ...agent.value, skills: permit(kept, added.map(toolsOf)), connections }
}
</script>

<template>
  <AllOrSome
    v-model="bound"
    field="connections"
    :label="t.connections"
    :all="t.all"
    :help="bound ? t.help : undefined"
    :choices="connections.data"
    :failure="connections.error"
  />
  <NamesField
    :model-value="mounted"
    :label="t.servers"
    :help="t.serversHelp"
    :choices="servers"
    :failure="connections.error"
    @update:model-value="mount"
  />
</template>

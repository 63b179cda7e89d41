<script setup lang="ts">
import { Bot, MessageCircle, Plug, ShieldCheck, ShieldOff, Wrench } from '@lucide/vue'
import { computed } from 'vue'
import type { Schemas } from '@/api/types'
import { say, texts, type Pair } from '@/language'
import type { Settings } from './chat'
import SettingMenu from './SettingMenu.vue'

const props = defineProps<{
  settings: Settings
  agent?: Schemas['Agent']
  agents: Schemas['Agent'][]
  servers: string[]
}>()
defineEmits<{ change: [settings: Settings] }>()

const t = texts({
  agent: ['Agent', '智能体'],
  choose: ['Choose an agent', '选择智能体'],
  mode: ['Mode', '模式'],
  approval: ['Approval', '审批'],
  servers: ['MCP servers', 'MCP 服务器'],
})

type Choices<T extends string> = Record<T, [label: Pair, hint: Pair]>
const MODES: Choices<Schemas['ChatMode']> = {
  agent: [
    ['Tools', '使用工具'],
    ['It may use its skills to get things done', '可以调用技能来完成事情'],
  ],
  plain: [
    ['Chat only', '仅对话'],
    ['It only answers, and is quicker', '只回答问题，速度更快'],
  ],
}
const APPROVALS: Choices<Schemas['ApprovalMode']> = {
  all: [
    ['Always ask', '全部审批'],
    ['Every call waits for you', '每次调用都等你同意'],
  ],
  dangerous: [
    ['Ask if risky', '危险操作审批'],
    ['Writing, sending, deleting and new web addresses wait for you', '写入、发送、删除和打开新网址前等你同意'],
  ],
  none: [
    ['Don’t ask', '免审批'],
    ['Only calls that always ask wait for you', '只有必须审批的调用才等你同意'],
  ],
}
const optionsOf = (choices: Choices<string>) =>
  Object.entries(choices).map(([value, [label, hint]]) => ({ value, label: say(label), hint: say(hint) }))

const mode = computed(() => props.settings.mode ?? 'agent')
const approval = computed(() => props.settings.approval ?? props.agent?.approval ?? 'dangerous')
/** Without any that have been deleted, which the server would refuse. */
const mounts = computed(() => props.settings.mounts?.filter((name) => props.servers.includes(name)) ?? [])
</script>

<template>
  <SettingMenu
    :icon="Bot"
    :label="t.agent"
    :shown="agent?.name ?? t.choose"
    :value="agent?.id"
    :options="agents.map(({ id, name = '', description }) => ({ value: id, label: name, hint: description }))"
    :is-risky="!agent"
    @choose="$emit('change', { agent: $event })"
  />
  <SettingMenu
    :icon="mode === 'agent' ? Wrench : MessageCircle"
    :label="t.mode"
    :shown="say(MODES[mode][0])"
    :value="mode"
    :options="optionsOf(MODES)"
    @choose="$emit('change', { mode: $event })"
  />
  <template v-if="mode === 'agent'">
    <SettingMenu
      :icon="approval === 'none' ? ShieldOff : ShieldCheck"
      :label="t.approval"
      :shown="say(APPROVALS[approval][0])"
      :value="approval"
      :options="optionsOf(APPROVALS)"
      :is-risky="approval === 'none'"
      @choose="$emit('change', { approval: $event })"
    />
    <SettingMenu
      v-if="servers.length"
      :icon="Plug"
      :label="t.servers"
      :shown="mounts.join(', ') || 'MCP'"
      :value="mounts"
      :options="servers.map((name) => ({ value: name, label: name }))"
      @choose="$emit('change', { mounts: $event })"
    />
  </template>
</template>

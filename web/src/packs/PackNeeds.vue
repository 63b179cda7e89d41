<!-- What a pack lacks and how to mend it, and the connections that fill its variables. -->
<script setup lang="ts">
import { computed } from 'vue'
import { api } from '@/api'
import { canManage } from '@/api/space'
import type { Schemas } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import FormField from '@/common/FormField.vue'
import { lockFields } from '@/common/lock'
import PanelCard from '@/common/PanelCard.vue'
import { texts, type Pair } from '@/language'
import { words } from '@/language/words'
import ConnectionSelect from '@/schema/ConnectionSelect.vue'
import type { PackDetail } from './packs'

const props = defineProps<{ pack: PackDetail }>()
const emit = defineEmits<{ changed: [pack: PackDetail] }>()

const t = texts({
  title: ['Requirements', '运行条件'],
  keys: [
    'The pack’s scripts can read the keys that you choose here. They are hidden in logs and results.',
    '技能包的脚本可以读到在这里选择的密钥，日志和结果中会将其隐去。',
  ],
  offline: [
    'Scripts that an agent or a member runs have no network, until an administrator allows it in the settings.',
    '智能体或成员运行的脚本不能访问网络，管理员可在系统设置中开启。',
  ],
})
const remedies = texts({
  program: (names) => [
    `The program ${names.join(' or ')} is not installed on the server. Ask an administrator for it.`,
    `服务器上没有安装程序 ${names.join(' 或 ')}，请联系管理员安装。`,
  ],
  variable: (names) => [`Choose a key for ${names.join(' or ')} below.`, `请在下方为 ${names.join(' 或 ')} 选择密钥。`],
  system: (names) => [`It works only on ${names.join(' or ')}.`, `它只能在 ${names.join(' 或 ')} 系统上使用。`],
  setting: (names) => [
    `It needs OpenClaw’s setting ${names.join()}, which Lingshu does not have. If it can do without, remove that from SKILL.md.`,
    `它需要 OpenClaw 的设置项 ${names.join()}，灵枢没有这一项。如果并非必需，可从 SKILL.md 中删去。`,
  ],
} satisfies Record<Schemas['PackNeedKind'], (names: string[]) => Pair>)

const { attempt } = useFeedback()
const hasVariables = computed(() => Object.keys(props.pack.variables).length > 0)
const isOffline = computed(() => !props.pack.network && /https?:\/\//.test(props.pack.instructions))

function bind(name: string, connection?: string | null) {
  const all = Object.entries({ ...props.pack.variables, [name]: connection })
  const body = Object.fromEntries(all.flatMap(([name, key]) => (key ? [[name, key] as const] : [])))
  const params = { path: { id: props.pack.id } }
  return attempt(async () => emit('changed', await api.put('/packs/{id}/variables', { params, body })), words.saved)
}
lockFields(() => !canManage.value)
</script>

<template>
  <PanelCard v-if="!pack.available || hasVariables || isOffline" :title="t.title">
    <ul v-if="!pack.available">
      <li v-for="({ kind, names }, index) in pack.unmet" :key="index">{{ remedies[kind](names) }}</li>
    </ul>
    <template v-if="hasVariables">
      <div class="variables">
        <FormField v-for="(connection, name) in pack.variables" :key="name" v-slot="{ id }" :label="String(name)">
          <ConnectionSelect
            :id="id"
            kind="variable"
            :model-value="connection"
            @update:model-value="bind(String(name), $event)"
          />
        </FormField>
      </div>
      <p class="small muted">{{ t.keys }}</p>
    </template>
    <p v-if="isOffline" class="small muted">{{ t.offline }}</p>
  </PanelCard>
</template>

<style scoped>
ul {
  padding-left: 18px;
  color: var(--warn);
  overflow-wrap: anywhere;
}
.variables {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(320px, 100%), 1fr));
  gap: 10px 14px;
}
</style>

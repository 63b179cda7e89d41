<script setup lang="ts">
import { computed, useId } from 'vue'
import FormField from '@/common/FormField.vue'
import { say, texts } from '@/language'
import { CHANNELS, iconOf, type Kind } from './connection'

const props = defineProps<{ kinds: Kind[] }>()
const chosen = defineModel<string>()
const t = texts({
  kind: ['Connect to', '连接类型'],
  data: ['Data and services', '数据与服务'],
  machines: ['Hosts, files and devices', '主机、文件与设备'],
  messages: ['Messages', '消息通知'],
})
const name = useId()

const MACHINES = ['ssh', 'sftp', 'folder', 's3', 'mqtt']
const groupOf = ({ kind }: Kind) =>
  CHANNELS.includes(kind) ? 'messages' : MACHINES.includes(kind) ? 'machines' : 'data'
const groups = computed(() =>
  (['data', 'machines', 'messages'] as const)
    .map((group) => ({ title: t[group], members: props.kinds.filter((kind) => groupOf(kind) === group) }))
    .filter(({ members }) => members.length),
)
</script>

<template>
  <FormField :label="t.kind" field="kind">
    <div v-for="group in groups" :key="group.title" class="kinds">
      <p v-if="groups.length > 1" class="small muted">{{ group.title }}</p>
      <label v-for="{ kind, title } in group.members" :key="kind" class="row" :class="{ chosen: kind === chosen }">
        <input v-model="chosen" type="radio" :name="name" :value="kind" />
        <component :is="iconOf(kind)" :size="16" />
        {{ say(title) }}
      </label>
    </div>
  </FormField>
</template>

<style scoped>
.kinds {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(140px, 1fr));
  gap: 4px 6px;
  margin-bottom: 4px;
}
.kinds p {
  grid-column: 1 / -1;
}
label {
  position: relative;
  padding: 5px 10px;
  border: 1px solid var(--line);
  border-radius: 6px;
  font-size: 13px;
}
label:hover {
  border-color: var(--accent);
}
.chosen {
  border-color: var(--accent);
  background: var(--accent-soft);
  color: var(--accent);
}
input {
  position: absolute;
  inset: 0;
  margin: 0;
  border-radius: 6px;
  appearance: none;
  cursor: pointer;
}
</style>

<!-- Fills one slot, with the control that its kind calls for. -->
<script setup lang="ts">
import { NInput } from 'naive-ui'
import { computed } from 'vue'
import AgentSelect from '@/agents/AgentSelect.vue'
import { parseJson, writeJson } from '@/api/json'
import FormField from '@/common/FormField.vue'
import CollectionSelect from '@/knowledge/CollectionSelect.vue'
import { texts } from '@/language'
import PackSelect from '@/packs/PackSelect.vue'
import TaskSelect from '@/schema/TaskSelect.vue'
import { useTyping } from '@/schema/typing'
import type { Template } from '../plaza'
import { describePlaces, isSecret, slotTitle, type Slot } from '../slots'
import ApiSelect from './ApiSelect.vue'
import ConnectionSlot from './ConnectionSlot.vue'

const props = defineProps<{ of: Slot; template: Pick<Template, 'task' | 'slots'> }>()
const value = defineModel<unknown>()

const t = texts({
  usedIn: (places: string) => [`Used in: ${places}`, `用于：${places}`],
  sample: ['Text, or a list or record as JSON', '文字，或 JSON 格式的列表、记录'],
  visible: [
    'It becomes part of the task, for all who can open that. A connection would keep it encrypted.',
    '它会写入任务，能打开任务的人都能看到。放在连接里才会加密保存。',
  ],
})

const name = computed({
  get: () => (typeof value.value === 'string' ? value.value : null),
  set: (chosen) => (value.value = chosen || null),
})

function readTyped(text: string): unknown {
  try {
    return props.of.why === 'sample' && /^\s*[[{]/.test(text) ? parseJson(text) : text || null
  } catch {
    return text
  }
}
const typed = useTyping(
  value,
  (given) => (typeof given === 'string' ? given : given == null ? '' : writeJson(given, 2)),
  readTyped,
)
</script>

<template>
  <FormField
    v-slot="{ id }"
    :label="slotTitle(of.name ?? '', template.slots ?? [])"
    :field="`bindings.${of.name}`"
    :help="isSecret(of) ? t.visible : undefined"
  >
    <p v-if="of.about" class="about">{{ of.about }}</p>
    <p v-if="of.places?.length" class="small muted">{{ t.usedIn(describePlaces(of, template)) }}</p>
    <ConnectionSlot v-if="of.kind === 'connection'" :id="id" v-model="name" :kinds="of.connection_kinds" />
    <CollectionSelect v-else-if="of.kind === 'collection'" :id="id" v-model="name" />
    <TaskSelect v-else-if="of.kind === 'task'" :id="id" v-model="name" />
    <AgentSelect v-else-if="of.kind === 'agent'" :id="id" v-model="name" />
    <PackSelect v-else-if="of.kind === 'pack'" :id="id" v-model="name" what="pack" />
    <ApiSelect v-else-if="of.kind === 'api'" :id="id" v-model="name" />
    <NInput
      v-else
      v-model:value="typed"
      :type="isSecret(of) ? 'password' : of.why === 'sample' ? 'textarea' : 'text'"
      :autosize="of.why === 'sample' && { minRows: 1, maxRows: 8 }"
      :placeholder="of.why === 'sample' ? t.sample : ''"
      :input-props="{ id, autocomplete: isSecret(of) ? 'new-password' : 'off' }"
      show-password-on="click"
    />
  </FormField>
</template>

<style scoped>
.about {
  font-size: 13px;
}
</style>

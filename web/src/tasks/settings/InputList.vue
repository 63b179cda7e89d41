<script setup lang="ts">
import { Plus, TextCursorInput } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import type { TaskDocument } from '@/api/types'
import FormField from '@/common/FormField.vue'
import { texts } from '@/language'
import { replaceAt } from '../entries'
import { keyOf } from '../keyOf'
import InputDeclaration from './InputDeclaration.vue'
import { freshName } from './inputs'
import ItemBox from './ItemBox.vue'
import { useRowKeys } from './rowKeys'

const document = defineModel<TaskDocument>({ required: true })

const t = texts({
  purpose: [
    'Values that may differ from run to run, such as a unit or a date. Steps can use them.',
    '每次执行可以不同的值，例如单位或日期，可在步骤中引用。',
  ],
  add: ['Add an input', '添加参数'],
})

const inputs = keyOf(document, 'inputs', {})
const entries = computed({
  get: () => Object.entries(inputs.value),
  set: (entries) => (inputs.value = Object.fromEntries(entries)),
})
const names = computed(() => Object.keys(inputs.value))
const rows = useRowKeys()

function remove(index: number) {
  rows.drop(index)
  entries.value = replaceAt(entries.value, index)
}
</script>

<template>
  <ItemBox
    v-for="([name, input], index) in entries"
    :key="rows.keyAt(index)"
    :icon="TextCursorInput"
    :title="input?.label || name"
    :field="`inputs.${name}`"
    @remove="remove(index)"
  >
    <InputDeclaration
      :model-value="input ?? {}"
      :name="name"
      :names="names"
      @update:model-value="entries = replaceAt(entries, index, [name, $event])"
      @rename="entries = replaceAt(entries, index, [$event, input])"
    />
  </ItemBox>
  <FormField field="inputs">
    <p v-if="!entries.length" class="muted">{{ t.purpose }}</p>
    <div>
      <NButton size="small" dashed @click="entries = [...entries, [freshName(names), {}]]">
        <template #icon><Plus :size="14" /></template>
        {{ t.add }}
      </NButton>
    </div>
  </FormField>
</template>

<script setup lang="ts">
import { NInput, NSelect } from 'naive-ui'
import { computed } from 'vue'
import { writeJson } from '@/api/json'
import type { Schemas } from '@/api/types'
import { texts } from '@/language'
import { useTyping } from '@/schema/typing'
import { readValue, showValue, writeValue } from './inputs'

const props = defineProps<{ id: string; label: string; input: Schemas['Input']; value: unknown }>()
const emit = defineEmits<{ change: [value: unknown] }>()

const t = texts({
  yes: ['Yes', '是'],
  no: ['No', '否'],
  choose: ['Choose', '请选择'],
  string: ['', ''],
  boolean: ['', ''],
  date: ['', ''],
  number: ['A number', '数字'],
  integer: ['A whole number', '整数'],
  array: ['One item on each line', '每行一项'],
  object: ['{"name": "value"}', '{"名称": "值"}'],
})

const type = computed(() => props.input.type ?? 'string')
const choices = computed(() => props.input.choices ?? (type.value === 'boolean' ? [true, false] : undefined))
const nameOf = (choice: unknown) => (typeof choice === 'boolean' ? (choice ? t.yes : t.no) : showValue(choice))
const options = computed(() => choices.value?.map((choice, value) => ({ value, label: nameOf(choice) })))
const chosen = computed(() => {
  const index = choices.value?.findIndex((choice) => writeJson(choice) === writeJson(props.value)) ?? -1
  return index < 0 ? null : index
})

const text = useTyping(
  computed({ get: () => props.value, set: (value) => emit('change', value) }),
  (value) => writeValue(value, type.value),
  (typed) => readValue(typed, type.value),
)
</script>

<template>
  <NSelect
    v-if="choices"
    :value="chosen"
    :options="options"
    :placeholder="nameOf(input.default) || t.choose"
    :input-props="{ id, 'aria-label': label }"
    filterable
    clearable
    @update:value="emit('change', choices[$event])"
  />
  <NInput
    v-else
    v-model:value="text"
    :type="type === 'array' || type === 'object' ? 'textarea' : 'text'"
    :autosize="(type === 'array' || type === 'object') && { minRows: 3, maxRows: 10 }"
    :placeholder="writeValue(input.default, type) || t[type]"
    :input-props="type === 'date' ? { id, type: 'date', max: '9999-12-31' } : { id, autocomplete: 'off' }"
    :class="{ date: type === 'date' }"
  />
</template>

<style scoped>
.date :deep(.n-input__placeholder) {
  display: none;
}
</style>

<!-- Naive's select with a name for screen readers, which it can take only on its search box. -->
<script setup lang="ts">
import { NSelect, type SelectProps } from 'naive-ui'

const props = defineProps<{
  id?: string
  label?: string
  placeholder?: string
  value?: unknown
  tag?: boolean
  multiple?: boolean
}>()
const emit = defineEmits(['update:value'])

let typed = ''

function choose(value: unknown) {
  typed = ''
  emit('update:value', value)
}

/** Naive takes typed text only on Enter, and would drop it when the box is left. */
function keepTyped() {
  const text = typed.trim()
  if (props.tag && text) choose(props.multiple ? [...new Set([props.value ?? [], text].flat())] : text)
}
</script>

<template>
  <NSelect
    filterable
    :value="value as SelectProps['value']"
    :tag="tag"
    :multiple="multiple"
    :placeholder="placeholder ?? ''"
    :consistent-menu-width="false"
    :input-props="{ id, 'aria-label': label, autocomplete: 'off' }"
    @update:value="choose"
    @update:show="(isShown) => isShown || (typed = '')"
    @search="typed = $event"
    @blur="keepTyped"
  >
    <template v-if="$slots.empty" #empty><slot name="empty" /></template>
  </NSelect>
</template>

<!-- A text field. In a step's form it also takes picked values, and its value is a template. -->
<script setup lang="ts">
import { NInput } from 'naive-ui'
import { useTyping } from '@/schema/typing'
import ChipInput from './ChipInput.vue'
import { useScope } from './scope'
import { readTemplate, writeTemplate, type Part } from './template'

/** `asText` makes text even of a number or a list that is picked alone. */
const props = defineProps<{
  id?: string
  label: string
  placeholder?: string
  rows?: number
  mono?: boolean
  asText?: boolean
}>()
const text = defineModel<string>({ required: true })

const scope = useScope()
const isText = (part: Part) => typeof part === 'string' || typeof scope?.sampleOf(part.tag) === 'string'
const parts = useTyping(text, readTemplate, (typed) => writeTemplate(typed, props.asText && !typed.every(isText)))
</script>

<template>
  <ChipInput v-if="scope" v-model="parts" :label="label" :placeholder="placeholder" :rows="rows" :mono="mono" />
  <NInput
    v-else
    v-model:value="text"
    :class="{ mono }"
    :type="rows ? 'textarea' : 'text'"
    :autosize="!!rows && { minRows: rows, maxRows: 14 }"
    :placeholder="placeholder ?? ''"
    :input-props="{ id, 'aria-label': label, autocomplete: 'off', spellcheck: false }"
  />
</template>

<style scoped>
.mono :deep(:is(textarea, .n-input__textarea-mirror)) {
  font-family: var(--mono);
}
</style>

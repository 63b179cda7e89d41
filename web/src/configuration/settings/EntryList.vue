<!-- A list of short texts, each with its own problem. -->
<script setup lang="ts">
import { X } from '@lucide/vue'
import { NInput } from 'naive-ui'
import { nextTick, useTemplateRef } from 'vue'
import FormField from '@/common/FormField.vue'
import IconButton from '@/common/IconButton.vue'
import { useProblemsAt } from '@/common/problems'
import { words } from '@/language/words'
import AddButton from '../AddButton.vue'

const props = defineProps<{
  label: string
  addLabel: string
  placeholder: string
  field: string
  /** The list as it was last sent, so that a problem stays with its entry when others are removed. */
  sent: string[]
}>()
const entries = defineModel<string[]>({ required: true })
const list = useTemplateRef('list')

// This takes in the problems of entries that have since been changed, so that the form no longer shows them.
useProblemsAt(() => props.field)

async function add() {
  entries.value = [...entries.value, '']
  await nextTick()
  ;[...list.value!.querySelectorAll('input')].at(-1)?.focus()
}
</script>

<template>
  <div ref="list" class="entry-list">
    <FormField v-for="(entry, index) in entries" :key="index" :field="`${field}[${sent.indexOf(entry)}]`">
      <div class="row">
        <NInput
          :value="entry"
          :placeholder="placeholder"
          :input-props="{ 'aria-label': `${label} ${index + 1}`, spellcheck: false }"
          @update:value="entries = entries.map((old, at) => (at === index ? $event : old))"
        />
        <IconButton :icon="X" :label="words.remove" @click="entries = entries.filter((_, at) => at !== index)" />
      </div>
    </FormField>
    <div>
      <AddButton dashed @click="add">{{ addLabel }}</AddButton>
    </div>
  </div>
</template>

<style scoped>
.entry-list {
  display: grid;
  gap: 6px;
  align-content: start;
}
</style>

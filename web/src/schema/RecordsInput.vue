<!-- A list of objects, each drawn as a small form of its own. -->
<script setup lang="ts">
import { ArrowUp, Plus, X } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, defineAsyncComponent, nextTick, useTemplateRef, type Component } from 'vue'
import IconButton from '@/common/IconButton.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import type { Field, Values } from './fields'

// Loaded late, since it is what holds this list.
const SchemaForm: Component = defineAsyncComponent(() => import('./SchemaForm.vue'))

const props = defineProps<{ of: Field; field: string }>()
const model = defineModel<unknown>()

const t = texts({
  up: ['Move up', '上移'],
  nth: (list: string, number: number) => [`${list} ${number}`, `${list}（第 ${number} 项）`],
})

const list = useTemplateRef('list')
/** A list that is needed starts with a blank row. */
const records = computed({
  get: () => (model.value as Values[] | undefined) ?? (props.of.isRequired ? [{}] : []),
  set: (records) => (model.value = records.length ? records : undefined),
})

function replace(at: number, count: number, ...others: Values[]) {
  records.value = [...records.value.slice(0, at), ...others, ...records.value.slice(at + count)]
}

async function add() {
  replace(records.value.length, 0, {})
  await nextTick()
  list.value?.querySelector<HTMLElement>('.record:last-of-type :is([contenteditable], [tabindex="0"], input)')?.focus()
}
</script>

<template>
  <div ref="list" class="records">
    <div v-for="(record, at) in records" :key="at" class="record" role="group" :aria-label="t.nth(of.label, at + 1)">
      <SchemaForm
        :schema="of.property.items ?? {}"
        :field="`${field}[${at}]`"
        :model-value="record"
        is-compact
        @update:model-value="replace(at, 1, $event)"
      />
      <span class="buttons">
        <IconButton :icon="X" :label="words.remove" size="tiny" @click="replace(at, 1)" />
        <IconButton
          v-if="at"
          :icon="ArrowUp"
          :label="t.up"
          size="tiny"
          @click="replace(at - 1, 2, record, records[at - 1]!)"
        />
      </span>
    </div>
    <NButton size="small" dashed class="add" @click="add">
      <template #icon><Plus :size="14" /></template>
      {{ words.add }}
    </NButton>
  </div>
</template>

<style scoped>
.records {
  display: grid;
  gap: 6px;
}
.record {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  gap: 4px;
  padding: 8px 4px 10px 10px;
  border: 1px solid var(--line);
  border-radius: 6px;
}
.buttons {
  display: grid;
  gap: 4px;
  align-content: start;
  opacity: 0.7;
}
.add {
  justify-self: start;
}
</style>

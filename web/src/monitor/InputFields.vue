<!-- The values of a task's inputs. One that is left empty is left out, so that its default applies. -->
<script setup lang="ts">
import type { Schemas } from '@/api/types'
import FormField from '@/common/FormField.vue'
import ArrivalSelect from '@/tasks/ArrivalSelect.vue'
import type { FileWatch } from '@/tasks/arrivals'
import InputValue from './InputValue.vue'

/** With `watches`, the task's file triggers, the input `file` is chosen among their files. */
const { field = 'input' } = defineProps<{
  inputs?: Record<string, Schemas['Input']> | null
  field?: string
  watches?: FileWatch[]
}>()
const values = defineModel<Record<string, unknown>>({ required: true })

function set(name: string, value: unknown) {
  const entries = Object.entries({ ...values.value, [name]: value })
  values.value = Object.fromEntries(entries.filter(([, each]) => each !== undefined))
}
</script>

<template>
  <FormField
    v-for="(input, name) in inputs"
    :key="name"
    v-slot="{ id }"
    :label="input.label || name"
    :field="`${field}.${name}`"
    :help="input.description ?? undefined"
    :required="input.default == null && input.required !== false"
  >
    <ArrivalSelect
      v-if="name === 'file' && watches?.length"
      :id="id"
      :watches="watches"
      :model-value="values[name]"
      @update:model-value="set(name, $event)"
    />
    <InputValue
      v-else
      :id="id"
      :input="input"
      :label="input.label || name"
      :value="values[name]"
      @change="set(name, $event)"
    />
  </FormField>
</template>

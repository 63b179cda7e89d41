<!-- The values of a task's inputs. One that is left empty is left out, so that its default applies. -->
<script setup lang="ts">
import type { Schemas } from '@/api/types'
import FormField from '@/common/FormField.vue'
import InputValue from './InputValue.vue'

withDefaults(defineProps<{ inputs?: Record<string, Schemas['Input']> | null; field?: string }>(), { field: 'input' })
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
    <InputValue
      :id="id"
      :input="input"
      :label="input.label || name"
      :value="values[name]"
      @change="set(name, $event)"
    />
  </FormField>
</template>

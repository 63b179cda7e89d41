<!-- One of a closed set. `names` gives each value's text. -->
<script setup lang="ts" generic="T extends string">
import { computed } from 'vue'
import FormField from '@/common/FormField.vue'
import ChoiceSelect from '@/schema/ChoiceSelect.vue'

const props = defineProps<{
  label: string
  names: Readonly<Record<T, string>>
  placeholder?: string
  clearable?: boolean
}>()
const choice = defineModel<T | null>()

const options = computed(() => Object.entries<string>(props.names).map(([value, label]) => ({ value, label })))
</script>

<template>
  <FormField v-slot="{ id }" :label="label">
    <ChoiceSelect
      :id="id"
      v-model:value="choice"
      :options="options"
      :placeholder="placeholder"
      :clearable="clearable"
    />
  </FormField>
</template>

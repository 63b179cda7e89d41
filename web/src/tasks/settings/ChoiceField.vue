<!-- One of a closed set. `names` gives each value's text. -->
<script setup lang="ts" generic="T extends string">
import { NSelect } from 'naive-ui'
import { computed } from 'vue'
import FormField from '@/common/FormField.vue'

const props = defineProps<{ label: string; names: Readonly<Record<T, string>>; placeholder?: string }>()
const choice = defineModel<T | null>()

const options = computed(() => Object.entries<string>(props.names).map(([value, label]) => ({ value, label })))
</script>

<template>
  <FormField v-slot="{ id }" :label="label">
    <NSelect v-model:value="choice" :options="options" :placeholder="placeholder" filterable :input-props="{ id }" />
  </FormField>
</template>

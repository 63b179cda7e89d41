<script setup lang="ts">
import TextField from '@/common/TextField.vue'
import { fieldsOf, withKey, type Values } from './fields'

defineProps<{ schema: Values; field: string }>()
const values = defineModel<Values | null>()
</script>

<template>
  <div class="stack">
    <TextField
      v-for="{ key, label, help, isRequired } in fieldsOf(schema)"
      :key="key"
      :label="label"
      :help="help"
      :required="isRequired"
      :field="`${field}.${key}`"
      :model-value="String(values?.[key] ?? '')"
      @update:model-value="values = withKey(values ?? {}, key, $event)"
    />
  </div>
</template>

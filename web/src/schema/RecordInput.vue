<!-- An object with known fields, drawn as a small form of its own. With none of them filled in, it is left out. -->
<script setup lang="ts">
import { defineAsyncComponent, type Component } from 'vue'
import type { Field, Values } from './fields'

// Loaded late, since it is what holds this one.
const SchemaForm: Component = defineAsyncComponent(() => import('./SchemaForm.vue'))

defineProps<{ of: Field; field: string }>()
const model = defineModel<unknown>()

function set(values: Values) {
  model.value = Object.keys(values).length ? values : undefined
}
</script>

<template>
  <div class="record">
    <SchemaForm :schema="of.property" :field="field" :model-value="model" is-compact @update:model-value="set" />
  </div>
</template>

<style scoped>
.record {
  padding: 8px 10px 10px;
  border: 1px solid var(--line);
  border-radius: 6px;
}
</style>

<!-- A part of a rule, whose fields show while it is ticked. -->
<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import FormField from '@/common/FormField.vue'

defineProps<{ title: string; hint?: string; field: string }>()
const isOn = defineModel<boolean>({ required: true })
</script>

<template>
  <div role="group" :aria-label="title">
    <div class="row wrap head">
      <NCheckbox v-model:checked="isOn">{{ title }}</NCheckbox>
      <span v-if="hint" class="small muted">{{ hint }}</span>
    </div>
    <FormField v-if="isOn" :field="field" class="fields">
      <div class="stack"><slot /></div>
    </FormField>
  </div>
</template>

<style scoped>
.head {
  gap: 0 4px;
}
.fields {
  margin: 8px 0 4px 7px;
  padding-left: 16px;
  border-left: 2px solid var(--line);
}
/* What is wrong with the part as a whole is not wrong with each of its fields. */
.fields :deep(.form-field:not(.faulty) :is(.n-input__state-border, .n-base-selection__state-border)) {
  border-color: transparent !important;
}
</style>

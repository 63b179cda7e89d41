<!-- A labelled control with its problems. Bind the slot's `id` to a Naive input's `input-props`, to tie the label to it. -->
<script setup lang="ts">
import { useId } from 'vue'
import { describeProblem } from '@/api/error'
import { useProblemsAt } from './problems'

const props = defineProps<{
  label?: string
  /** Its place in the request, such as `steps[1].with.url`. */
  field?: string
  help?: string
  required?: boolean
  /** A fault that the page found by itself. */
  error?: string
}>()
defineSlots<{ default(props: { id: string }): unknown; aside?(): unknown }>()

const id = useId()
const problems = useProblemsAt(() => props.field)
</script>

<template>
  <div class="form-field" :class="{ faulty: error || problems.length }" role="group" :aria-labelledby="`${id}-label`">
    <div v-if="label" class="row">
      <label :id="`${id}-label`" :for="id" class="grow" :class="{ required }">{{ label }}</label>
      <slot name="aside" />
    </div>
    <slot :id="id" />
    <p v-for="text in error ? [error] : problems.map(describeProblem)" :key="text" class="small bad" role="alert">
      {{ text }}
    </p>
    <p v-if="help && !error && !problems.length" class="small muted">{{ help }}</p>
  </div>
</template>

<style scoped>
.form-field {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 4px;
  align-content: start;
}
label {
  font-size: 13px;
  font-weight: 500;
}
.required::after {
  content: ' *' / '';
  color: var(--bad);
}
.faulty :deep(:is(.n-input__state-border, .n-base-selection__state-border)) {
  border-color: var(--bad) !important;
}
</style>

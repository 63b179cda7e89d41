<script setup lang="ts" generic="T extends string | number">
import { NRadioButton, NRadioGroup } from 'naive-ui'
import { useId } from 'vue'
import FormField from '@/common/FormField.vue'

defineProps<{ choices: { value: T; label: string }[] }>()
const chosen = defineModel<T>({ required: true })
const group = useId()
</script>

<template>
  <FormField>
    <NRadioGroup v-model:value="chosen" :name="group">
      <NRadioButton v-for="choice in choices" :key="choice.value" v-bind="choice" />
    </NRadioGroup>
  </FormField>
</template>

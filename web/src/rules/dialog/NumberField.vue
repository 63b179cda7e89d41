<script setup lang="ts">
import FormField from '@/common/FormField.vue'
import NumberInput from '@/schema/NumberInput.vue'

defineProps<{ label: string }>()
const number = defineModel<unknown>()
</script>

<template>
  <FormField v-slot="{ id }" :label="label"><NumberInput :id="id" v-model="number" /></FormField>
</template>

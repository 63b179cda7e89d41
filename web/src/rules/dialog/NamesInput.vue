<!-- Several names, which are typed or chosen. -->
<script setup lang="ts">
import FormField from '@/common/FormField.vue'
import { texts } from '@/language'
import ChoiceSelect from '@/schema/ChoiceSelect.vue'

defineProps<{ label: string; placeholder?: string; options?: { value: string; label: string }[] }>()
const names = defineModel<string[]>({ required: true })

const t = texts({ type: ['Type one and press Enter', '输入后按回车'] })
</script>

<template>
  <FormField v-slot="{ id }" :label="label">
    <ChoiceSelect
      :id="id"
      v-model:value="names"
      tag
      multiple
      :options="options"
      :show-arrow="!!options"
      :placeholder="placeholder"
    >
      <template #empty
        ><span class="muted">{{ t.type }}</span></template
      >
    </ChoiceSelect>
  </FormField>
</template>

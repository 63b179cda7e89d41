<!-- Chooses who takes over someone's tasks: an editor or admin of the team. -->
<script setup lang="ts">
import { computed } from 'vue'
import FormField from '@/common/FormField.vue'
import ChoiceSelect from '@/schema/ChoiceSelect.vue'
import { nameWithUsername, type Member } from '../teams'

const props = defineProps<{ members: Member[]; from?: string | null; placeholder?: string }>()
const successor = defineModel<string | null>({ required: true })

const options = computed(() =>
  props.members
    .filter(({ id, role, disabled }) => id !== props.from && role !== 'viewer' && !disabled)
    .map((member) => ({ value: member.id, label: nameWithUsername(member) })),
)
</script>

<template>
  <FormField v-slot="{ id }">
    <ChoiceSelect :id="id" v-model:value="successor" :options="options" :placeholder="placeholder" clearable />
  </FormField>
</template>

<script setup lang="ts">
import type { StepDocument, TaskDocument } from '@/api/types'
import { useSkills } from '@/common/skills'
import SchemaForm from '@/schema/SchemaForm.vue'

defineProps<{ document: TaskDocument; field: string; taskId?: string }>()
const step = defineModel<StepDocument>({ required: true })
const { find } = useSkills()
</script>

<template>
  <SchemaForm
    :schema="find(step.skill)?.schema ?? {}"
    :field="`${field}.with`"
    :model-value="step.with"
    @update:model-value="step = { ...step, with: $event }"
  />
</template>

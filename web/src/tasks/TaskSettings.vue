<!-- Everything about a task but its steps, in one narrow column. -->
<script setup lang="ts">
import type { Task, TaskDocument } from '@/api/types'
import AlertFields from './settings/AlertFields.vue'
import BasicFields from './settings/BasicFields.vue'
import InputList from './settings/InputList.vue'
import PolicyFields from './settings/PolicyFields.vue'
import { sectionNames } from './settings/sections'
import TriggerList from './settings/TriggerList.vue'

defineProps<{ task?: Task }>()
const document = defineModel<TaskDocument>({ required: true })
</script>

<template>
  <div class="stack">
    <BasicFields v-model="document" />
    <section class="stack" :aria-label="sectionNames.triggers">
      <h3>{{ sectionNames.triggers }}</h3>
      <TriggerList v-model="document" :task="task" />
    </section>
    <section class="stack" :aria-label="sectionNames.inputs">
      <h3>{{ sectionNames.inputs }}</h3>
      <InputList v-model="document" />
    </section>
    <section class="stack" :aria-label="sectionNames.policy">
      <h3>{{ sectionNames.policy }}</h3>
      <PolicyFields v-model="document" />
    </section>
    <section class="stack" :aria-label="sectionNames.alerts">
      <h3>{{ sectionNames.alerts }}</h3>
      <AlertFields v-model="document" />
    </section>
  </div>
</template>

<style scoped>
section {
  margin-top: 4px;
  padding-top: 14px;
  border-top: 1px solid var(--line);
}
</style>

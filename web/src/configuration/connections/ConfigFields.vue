<!-- A kind's own fields, which show the problems of a test as well as those of saving. -->
<script setup lang="ts">
import { describeProblem } from '@/api/error'
import type { Problem } from '@/api/types'
import { provideProblems, useProblemsAt } from '@/common/problems'
import SchemaForm from '@/schema/SchemaForm.vue'
import type { Config, Kind } from './connection'

const props = defineProps<{ kind: Kind; testProblems: Problem[] }>()
const config = defineModel<Config>({ required: true })

const saveProblems = useProblemsAt(() => 'config')
const homeless = provideProblems(() => (props.testProblems.length ? props.testProblems : saveProblems.value))
</script>

<template>
  <SchemaForm v-model="config" :schema="kind.schema" field="config" />
  <p v-for="text in homeless.map(describeProblem)" :key="text" class="small bad" role="alert">{{ text }}</p>
</template>

<!-- A kind's own fields, which show the problems of a test as well as those of saving. -->
<script setup lang="ts">
import { describeProblem } from '@/api/error'
import type { Problem } from '@/api/types'
import { provideProblems, useProblemsAt } from '@/common/problems'
import { texts } from '@/language'
import SchemaForm from '@/schema/SchemaForm.vue'
import type { Config, Kind } from './connection'

const props = defineProps<{ kind: Kind; testProblems: Problem[] }>()
const config = defineModel<Config>({ required: true })

const t = texts({ missing: ['Fill this in.', '请填写此项。'] })

/** The server names a missing value by its key, which the form does not show. */
const plain = (problem: Problem) =>
  problem.message.endsWith('is missing') ? { ...problem, message: t.missing, remedy: '' } : problem

const saveProblems = useProblemsAt(() => 'config')
const homeless = provideProblems(() => (props.testProblems.length ? props.testProblems : saveProblems.value).map(plain))
</script>

<template>
  <SchemaForm v-model="config" :schema="kind.schema" field="config" />
  <p v-for="text in homeless.map(describeProblem)" :key="text" class="small bad" role="alert">{{ text }}</p>
</template>

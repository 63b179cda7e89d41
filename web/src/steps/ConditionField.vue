<script setup lang="ts">
import FormField from '@/common/FormField.vue'
import { texts } from '@/language'
import { useTyping } from '@/schema/typing'
import ConditionGroup from './ConditionGroup.vue'
import { readCondition, writeCondition } from './conditions'

const when = defineModel<unknown>()

const t = texts({
  label: ['Only if', '执行条件'],
  help: ['Otherwise it is skipped, and later steps still run.', '不满足时跳过这一步，后续步骤照常执行。'],
})

const group = useTyping(when, readCondition, (typed): unknown => writeCondition(typed))
</script>

<template>
  <FormField :label="t.label" :help="group.parts.length ? t.help : undefined">
    <ConditionGroup v-model="group" />
  </FormField>
</template>

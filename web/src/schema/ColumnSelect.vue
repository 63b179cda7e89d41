<!-- One column or several, chosen from a table's sample or typed. -->
<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { texts } from '@/language'
import TrialTrouble from '@/steps/TrialTrouble.vue'
import { stepTitle } from '@/steps/values/names'
import { useScope } from '@/steps/values/scope'
import ChoiceSelect from './ChoiceSelect.vue'
import { columnsOf, sourceOf, useFormValues } from './tables'

/** `table` is the property that holds the rows. */
const props = defineProps<{ id: string; table: string; multiple: boolean; placeholder?: string }>()
const value = defineModel<unknown>()

const t = texts({
  choose: ['Choose or type', '选择或输入列名'],
  type: ['Type the column’s name', '请直接输入列名'],
  test: (step: string) => [`Test “${step}” to see its columns`, `测试“${step}”，查看它有哪些列`],
})

const [scope, valueOf] = [useScope(), useFormValues()]
const options = computed(() => columnsOf(valueOf(props.table), scope).map((value) => ({ value, label: value })))
const source = computed(() => scope && sourceOf(valueOf(props.table), scope))
</script>

<template>
  <ChoiceSelect
    :id="id"
    :value="value ?? null"
    tag
    clearable
    :multiple="multiple"
    :options="options"
    :placeholder="placeholder ?? t.choose"
    @update:value="value = $event?.length ? $event : undefined"
  >
    <template #empty>
      <div v-if="scope && source" class="offer">
        <NButton text type="primary" :loading="!!scope.trials.testing" @click="scope.trials.test(source)">
          {{ t.test(stepTitle(source)) }}
        </NButton>
        <TrialTrouble :trials="scope.trials" :step-id="source.id" />
      </div>
      <span v-else class="muted">{{ t.type }}</span>
    </template>
  </ChoiceSelect>
</template>

<style scoped>
.offer {
  display: grid;
  gap: 8px;
}
/* The menu keeps its width, and so its place, when a reason appears. */
.offer > :not(button) {
  width: 0;
  min-width: 100%;
}
</style>

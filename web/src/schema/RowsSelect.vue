<!-- The table that a step works on, from among those before it. -->
<script setup lang="ts">
import { computed } from 'vue'
import { texts } from '@/language'
import { describeValue } from '@/steps/values/names'
import { useScope } from '@/steps/values/scope'
import ChoiceSelect from './ChoiceSelect.vue'
import { tablesOf } from './tables'

defineProps<{ id: string }>()
const rows = defineModel<string | null>()

const t = texts({
  choose: ['Choose an earlier step’s table', '选择前面步骤的表格'],
  none: ['No step before this one gives a table', '这一步之前还没有给出表格的步骤'],
})

const scope = useScope()
const options = computed(() => (scope ? tablesOf(scope) : []))
const other = (value: string) => ({ value, label: scope ? describeValue(value, scope.document()) : value })
</script>

<template>
  <ChoiceSelect
    :id="id"
    v-model:value="rows"
    class="rows-select"
    clearable
    :options="options"
    :fallback-option="other"
    :placeholder="t.choose"
  >
    <template #empty>
      <span class="muted">{{ t.none }}</span>
    </template>
  </ChoiceSelect>
</template>

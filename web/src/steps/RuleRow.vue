<!-- One comparison: a picked value, how it is compared, and with what. -->
<script setup lang="ts">
import { X } from '@lucide/vue'
import { computed } from 'vue'
import IconButton from '@/common/IconButton.vue'
import { texts } from '@/language'
import ChoiceSelect from '@/schema/ChoiceSelect.vue'
import ComparedValue from './ComparedValue.vue'
import { comparisonsFor, hasRight, newRule, type Comparison, type Rule } from './conditions'
import { comparisonNames } from './describe'
import PickedValue from './values/PickedValue.vue'
import { useScope } from './values/scope'

const rule = defineModel<Rule>({ required: true })
const emit = defineEmits<{ remove: [] }>()

const t = texts({
  comparison: ['Comparison', '比较方式'],
  remove: ['Remove the condition', '移除条件'],
})

const scope = useScope()!
const sample = computed(() => scope.sampleOf(rule.value.left))
const options = computed(() =>
  [...new Set([...comparisonsFor(sample.value), rule.value.comparison])].map((value) => ({
    value,
    label: comparisonNames[value],
  })),
)

function setLeft(left: string) {
  const next = scope.sampleOf(left)
  const isAlike =
    next == null || (typeof next === typeof sample.value && comparisonsFor(next).includes(rule.value.comparison))
  rule.value = isAlike ? { ...rule.value, left } : newRule(left, next)
}

function setComparison(comparison: Comparison) {
  const { left, right = newRule(left, sample.value).right ?? '""' } = rule.value
  rule.value = hasRight(comparison) ? { left, comparison, right } : { left, comparison }
}
</script>

<template>
  <div class="rule">
    <PickedValue class="left" :model-value="rule.left" @update:model-value="setLeft">
      <IconButton :icon="X" :label="t.remove" @click="emit('remove')" />
    </PickedValue>
    <ChoiceSelect :value="rule.comparison" :options="options" :label="t.comparison" @update:value="setComparison" />
    <ComparedValue
      v-if="rule.right !== undefined"
      :model-value="rule.right"
      :left="rule.left"
      :is-sought="rule.comparison === 'contains' || rule.comparison === 'lacks'"
      @update:model-value="rule = { ...rule, right: $event }"
    />
  </div>
</template>

<style scoped>
.rule {
  display: grid;
  grid-template-columns: 150px minmax(0, 1fr);
  gap: 6px;
  align-items: start;
}
.left {
  grid-column: 1 / -1;
}
</style>

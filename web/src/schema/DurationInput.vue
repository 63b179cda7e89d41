<script setup lang="ts">
import { NInput, NInputGroup } from 'naive-ui'
import { computed } from 'vue'
import { say, texts } from '@/language'
import ChoiceSelect from './ChoiceSelect.vue'
import { readDuration, UNITS, writeDuration, type Duration, type Unit } from './duration'
import { useTyping } from './typing'

/** `placeholder` is words, or the length of time that applies when it is blank, such as `10m`. */
const props = defineProps<{ id?: string; placeholder?: string }>()
const model = defineModel<string | null>()

const t = texts({ unit: ['Unit', '单位'] })

const usual = computed(() => readDuration(props.placeholder ?? ''))
const typed = useTyping(
  model,
  (value): Duration => {
    const text = String(value ?? '')
    return readDuration(text) ?? { amount: text, unit: usual.value?.unit ?? 'm' }
  },
  writeDuration,
)
const units = computed(() =>
  Object.entries(UNITS).map(([value, { en, zh }]) => ({ value, label: say([`${en}s`, zh]) })),
)
</script>

<template>
  <NInputGroup>
    <NInput
      :value="typed.amount"
      :placeholder="usual ? (usual.unit === typed.unit ? usual.amount : '') : (placeholder ?? '')"
      :input-props="{ id, inputmode: 'decimal', autocomplete: 'off' }"
      @update:value="typed = { ...typed, amount: $event }"
    />
    <ChoiceSelect
      class="unit"
      :value="typed.unit"
      :options="units"
      :label="t.unit"
      @update:value="(unit: Unit) => (typed = { ...typed, unit })"
    />
  </NInputGroup>
</template>

<style scoped>
.unit {
  flex: 0 0 100px;
}
</style>

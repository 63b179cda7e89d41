<!-- The right side of a comparison: typed as a number or as text, to suit the left side's sample, or picked. -->
<script setup lang="ts">
import { X } from '@lucide/vue'
import { NInput } from 'naive-ui'
import { computed } from 'vue'
import FormField from '@/common/FormField.vue'
import IconButton from '@/common/IconButton.vue'
import { texts } from '@/language'
import { statusNames } from '@/language/words'
import ChoiceSelect from '@/schema/ChoiceSelect.vue'
import { useTyping } from '@/schema/typing'
import { readLiteral, readReference, readTypedNumber, writeLiteral, type Literal } from './values/expression'
import PickButton from './values/PickButton.vue'
import PickedValue from './values/PickedValue.vue'
import { useScope } from './values/scope'

/** `isSought` looks for it within the left side. */
const props = defineProps<{ left: string; isSought: boolean }>()
const source = defineModel<string>({ required: true })

const t = texts({
  value: ['Compare with', '比较的值'],
  unpick: ['Use a fixed value', '改为固定值'],
  number: ['Enter a number.', '请输入数字。'],
})

const ENDINGS = ['succeeded', 'failed', 'timed_out', 'skipped', 'interrupted'] as const

const scope = useScope()!
const type = computed(() => {
  const whole = scope.sampleOf(props.left)
  const sample: unknown = Array.isArray(whole) ? whole.find((item) => item !== null) : whole
  if (sample == null) return props.isSought ? 'text' : undefined
  return typeof sample === 'number' || typeof sample === 'bigint' ? 'number' : 'text'
})

const choices = computed(() => {
  const [root, name, ...rest] = readReference(props.left)?.path ?? []
  const isStatus = root === 'error' ? name === 'status' : root === 'steps' && rest.join() === 'status'
  if (isStatus) return ENDINGS.map((status) => ({ value: writeLiteral(status), label: statusNames[status] }))
  const listed = root === 'input' && !props.isSought ? scope.document().inputs?.[`${name}`]?.choices : undefined
  return listed?.map((choice) => ({ value: writeLiteral(choice as Literal), label: String(choice) }))
})

/** With no sample to go by, `12` is a number and `012` is not. */
function write(typed: string): string {
  const number = type.value === 'text' ? undefined : readTypedNumber(typed)
  return writeLiteral(number !== undefined && (type.value || !/^0\d/.test(typed)) ? number : typed)
}

const text = useTyping(source, (value) => String(readLiteral(value) ?? ''), write)
const literal = computed(() => readLiteral(source.value))
</script>

<template>
  <PickedValue v-if="literal == null" v-model="source">
    <IconButton :icon="X" :label="t.unpick" @click="source = write('')" />
  </PickedValue>
  <ChoiceSelect
    v-else-if="choices"
    :value="literal === '' ? null : writeLiteral(literal)"
    :options="choices"
    :label="t.value"
    @update:value="source = $event"
  />
  <FormField v-else :error="type === 'number' && typeof literal === 'string' ? t.number : undefined">
    <NInput
      v-model:value="text"
      class="typed"
      placeholder=""
      :input-props="{ 'aria-label': t.value, autocomplete: 'off' }"
    >
      <template #suffix><PickButton @pick="source = $event" /></template>
    </NInput>
  </FormField>
</template>

<style scoped>
.typed :deep(.n-input-wrapper) {
  padding-right: 2px;
}
</style>

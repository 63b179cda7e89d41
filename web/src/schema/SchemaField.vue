<!-- One property: its control, or a picked value in the control's place. -->
<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { isRecord } from '@/api/json'
import FormField from '@/common/FormField.vue'
import BrowseButton from '@/databases/BrowseButton.vue'
import { texts } from '@/language'
import { wrap } from '@/steps/values/expression'
import PickButton from '@/steps/values/PickButton.vue'
import { provideScope, useScope } from '@/steps/values/scope'
import FieldControl from './FieldControl.vue'
import { type Field } from './fields'
import { convert, isTextual, shapeOf, type Shape } from './shapes'
import { useTyping } from './typing'
import { describeUnfinished, readUnfinished } from './unfinished'

const props = defineProps<{ of: Field; field: string; isCompact?: boolean }>()
const model = defineModel<unknown>()

const t = texts({
  pick: ['Use a picked value', '改为选取值'],
  unpick: ['Use a fixed value', '改为固定值'],
  text: ['Text', '文本'],
  pairs: ['Fields', '字段'],
  json: ['JSON', 'JSON'],
})

const SHAPES = ['text', 'pairs', 'json'] as const

const rule = props.of.property['x-template']
const scope = rule === 'never' || rule === 'code' ? undefined : useScope()
provideScope(scope)

/** A text box can show a number, if the property takes either. */
function shown(value: unknown): unknown {
  const takesEither = ['string', 'number'].every((type) => [props.of.property.type].flat().includes(type))
  return takesEither && typeof value === 'number' ? String(value) : value
}

// The control stays while it is typed in, whatever the value comes to look like.
const typed = useTyping(
  model,
  (value): { shape: Shape; value: unknown } => ({ shape: shapeOf(props.of.control, shown(value), !!scope), value }),
  ({ value }) => (value === '' ? undefined : value),
)
const canPick = computed(() => {
  const { control } = props.of
  // In a list's narrow rows, only lists of values are worth the room that the offer takes.
  const isData = control === 'number' && [props.of.property.type].flat().includes('string')
  const isSetting = props.isCompact && !isData && ['choice', 'column', 'switch', 'number', 'records'].includes(control)
  return scope && !isTextual(control) && control !== 'connection' && !isSetting && rule !== 'parts'
})

function reshaped(shape: (typeof SHAPES)[number]): unknown {
  const { value, shape: now } = typed.value
  return (shape === 'text') === (now === 'text') ? value : convert(value, shape === 'text' ? 'text' : 'json')
}

/** Only where nothing that was typed would be lost. */
function canBecome(shape: (typeof SHAPES)[number]): boolean {
  if (shape === typed.value.shape) return true
  if (readUnfinished('pairs', typed.value.value) !== undefined) return false
  return shape !== 'pairs' || isRecord(reshaped(shape) ?? {})
}
</script>

<template>
  <FormField
    :label="of.label"
    :field="field"
    :help="of.help"
    :required="of.isRequired"
    :error="describeUnfinished(model)"
  >
    <template #aside>
      <template v-if="of.control === 'any'">
        <NButton
          v-for="shape in SHAPES"
          :key="shape"
          text
          size="tiny"
          :type="shape === typed.shape ? 'primary' : 'default'"
          :class="{ aside: shape !== typed.shape }"
          :aria-pressed="shape === typed.shape"
          :disabled="!canBecome(shape)"
          @click="typed = { shape, value: reshaped(shape) }"
        >
          {{ t[shape] }}
        </NButton>
      </template>
      <NButton
        v-else-if="typed.shape === 'picked'"
        text
        size="tiny"
        class="aside"
        @click="typed = { shape: of.control, value: undefined }"
      >
        {{ t.unpick }}
      </NButton>
      <BrowseButton v-else-if="of.control === 'sql' && of.key === 'sql'" v-model="model" />
      <PickButton v-else-if="canPick" v-slot="{ open }" @pick="typed = { shape: 'picked', value: wrap($event) }">
        <NButton text size="tiny" class="aside" aria-haspopup="dialog" @click="open">{{ t.pick }}</NButton>
      </PickButton>
    </template>
    <template #default="{ id }">
      <FieldControl
        :id="id"
        :of="of"
        :field="field"
        :shape="typed.shape"
        :model-value="typed.value"
        @update:model-value="typed = { ...typed, value: $event }"
      />
    </template>
  </FormField>
</template>

<style scoped>
.aside:not(:hover, :focus-visible) {
  color: var(--muted);
}
</style>

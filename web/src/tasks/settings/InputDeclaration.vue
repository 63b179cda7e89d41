<script setup lang="ts">
import { NCheckbox, NInput } from 'naive-ui'
import { computed, ref, watch } from 'vue'
import FormField from '@/common/FormField.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import InputValue from '@/monitor/InputValue.vue'
import { keyOf } from '../keyOf'
import ChoiceField from './ChoiceField.vue'
import FieldRow from './FieldRow.vue'
import { isInputName, readChoices, withType, type Input } from './inputs'

const props = defineProps<{ name: string; names: string[] }>()
const emit = defineEmits<{ rename: [name: string] }>()
const input = defineModel<Input>({ required: true })

const t = texts({
  name: ['Input name', '参数名'],
  badName: ['Use letters, digits and _, and begin with a letter.', '只能用文字、数字和下划线，且不能以数字开头。'],
  nameTaken: ['Another input has this name.', '已有同名参数。'],
  label: ['Shown as', '显示名称'],
  type: ['Type', '类型'],
  default: ['Default', '默认值'],
  choices: ['Choices', '可选值'],
  choicesHint: ['One on each line. Leave empty to allow any value.', '每行一个；不填则不限制。'],
  badChoice: ['Each line must be a number of this type.', '每一行都必须是该类型的数字。'],
  required: ['Must be filled in', '必填'],
})
const typeNames = texts({
  string: ['Text', '文本'],
  number: ['Number', '数字'],
  integer: ['Whole number', '整数'],
  boolean: ['Yes or no', '是 / 否'],
  date: ['Date', '日期'],
  array: ['List', '列表'],
  object: ['Record (JSON)', '对象（JSON）'],
})

const label = keyOf(input, 'label', '')
const fallback = keyOf(input, 'default', undefined)
const required = keyOf(input, 'required', true)
const choices = keyOf(input, 'choices', [])
const type = computed(() => input.value.type ?? 'string')

// A name and choices that cannot be kept stay in their boxes, with the reason.
const typedName = ref(props.name)
watch(
  () => props.name,
  (name) => (typedName.value = name),
)
const nameFault = computed(() => {
  const name = typedName.value.trim()
  if (name === props.name) return undefined
  return !isInputName(name) ? t.badName : props.names.includes(name) ? t.nameTaken : undefined
})

const listed = computed(() => choices.value.join('\n'))
const typedChoices = ref(listed.value)
watch([listed, type], () => (typedChoices.value = listed.value))
const choicesRead = computed(() => readChoices(typedChoices.value, type.value))
</script>

<template>
  <FieldRow>
    <FormField v-slot="{ id }" :label="t.name" :error="nameFault">
      <NInput
        v-model:value="typedName"
        placeholder=""
        :input-props="{ id, autocomplete: 'off' }"
        @change="nameFault || emit('rename', typedName.trim())"
      />
    </FormField>
    <TextField v-model="label" :label="t.label" :field="`inputs.${name}.label`" :placeholder="name" />
  </FieldRow>
  <FieldRow>
    <ChoiceField
      :model-value="type"
      :label="t.type"
      :field="`inputs.${name}.type`"
      :names="typeNames"
      @update:model-value="input = withType(input, $event ?? type)"
    />
    <FormField v-slot="{ id }" :label="t.default" :field="`inputs.${name}.default`">
      <InputValue
        :id="id"
        :key="type"
        :label="t.default"
        :input="{ type, choices: input.choices }"
        :value="fallback"
        @change="fallback = $event"
      />
    </FormField>
  </FieldRow>
  <FormField
    v-if="type === 'string' || type === 'number' || type === 'integer'"
    v-slot="{ id }"
    :label="t.choices"
    :field="`inputs.${name}.choices`"
    :error="choicesRead ? undefined : t.badChoice"
  >
    <NInput
      v-model:value="typedChoices"
      type="textarea"
      :autosize="{ minRows: 1, maxRows: 6 }"
      :placeholder="t.choicesHint"
      :input-props="{ id }"
      @change="choicesRead && (choices = choicesRead)"
    />
  </FormField>
  <NCheckbox v-if="fallback === undefined" v-model:checked="required">
    {{ t.required }}
  </NCheckbox>
</template>

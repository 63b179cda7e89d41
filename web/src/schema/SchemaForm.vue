<!-- A form made from a JSON Schema. A change touches one key, so what it does not understand is left as it is. -->
<script setup lang="ts">
import { X } from '@lucide/vue'
import { computed } from 'vue'
import { writeJson } from '@/api/json'
import FormField from '@/common/FormField.vue'
import IconButton from '@/common/IconButton.vue'
import { say, texts } from '@/language'
import { words } from '@/language/words'
import { fieldsOf, withKey, type Field, type Values } from './fields'
import FoldedFields from './FoldedFields.vue'
import SchemaField from './SchemaField.vue'

const props = defineProps<{ schema: Values; field: string }>()
const model = defineModel<Values | null>()

const t = texts({ more: ['More options', '更多选项'] })

const values = computed(() => model.value ?? {})
const fields = computed(() => fieldsOf(props.schema))
const isSet = ({ key }: Field) => values.value[key] != null

function matters(field: Field): boolean {
  const valueOf = (key: string) => values.value[key] ?? fields.value.find((each) => each.key === key)?.property.default
  return isSet(field) || Object.entries(field.property['x-when'] ?? {}).every(([key, value]) => valueOf(key) === value)
}

const usual = computed(() => fields.value.filter((field) => matters(field) && !field.property['x-advanced']))
const advanced = computed(() => fields.value.filter((field) => matters(field) && field.property['x-advanced']))
const summary = computed(() =>
  advanced.value
    .filter(isSet)
    .map(({ label }) => label)
    .join(say([', ', '、'])),
)
const strays = computed(() => Object.keys(values.value).filter((key) => !fields.value.some((each) => each.key === key)))

function set(key: string, value: unknown) {
  model.value = withKey(values.value, key, value)
}

const bind = (of: Field) => ({
  of,
  field: `${props.field}.${of.key}`,
  modelValue: values.value[of.key],
  'onUpdate:modelValue': (value: unknown) => set(of.key, value),
})
</script>

<template>
  <div class="stack">
    <SchemaField v-for="each in usual" :key="each.key" v-bind="bind(each)" />
    <FormField v-for="key in strays" :key="key" :label="key" :field="`${field}.${key}`">
      <div class="row">
        <code class="grow clip">{{ writeJson(values[key]) }}</code>
        <IconButton :icon="X" :label="words.remove" @click="set(key, undefined)" />
      </div>
    </FormField>
    <FoldedFields v-if="advanced.length" :title="t.more" :summary="summary">
      <SchemaField v-for="each in advanced" :key="each.key" v-bind="bind(each)" />
    </FoldedFields>
  </div>
</template>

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
import LayoutButton from './LayoutButton.vue'
import SchemaField from './SchemaField.vue'
import { provideFormValues } from './tables'

/** `isCompact` sets short fields side by side, for a row of a list. */
const props = defineProps<{ schema: Values; field: string; isCompact?: boolean }>()
const model = defineModel<Values | null>()

const t = texts({ more: ['More options', '更多选项'] })

const values = computed(() => model.value ?? {})
const fields = computed(() => fieldsOf(props.schema))
const isSet = ({ key }: Field) => values.value[key] != null
const valueOf = (key: string) => values.value[key] ?? fields.value.find((each) => each.key === key)?.property.default
provideFormValues(valueOf)

function matters(field: Field): boolean {
  const holds = ([key, wanted]: [string, unknown]) =>
    [wanted]
      .flat()
      .map(String)
      .includes(String(valueOf(key)))
  return isSet(field) || Object.entries(field.property['x-when'] ?? {}).every(holds)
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
  isCompact: props.isCompact,
  modelValue: values.value[of.key],
  'onUpdate:modelValue': (value: unknown) => set(of.key, value),
})
</script>

<template>
  <div :class="isCompact ? 'compact' : 'stack'">
    <template v-for="each in usual" :key="each.key">
      <SchemaField v-bind="bind(each)" />
      <LayoutButton v-if="'x-preview' in each.property" v-model="model" />
    </template>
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

<style scoped>
.compact {
  display: flex;
  flex-wrap: wrap;
  gap: 8px;
}
.compact > * {
  flex: 1 1 140px;
  min-width: 0;
}
.compact > details,
.compact
  > :has([aria-multiline='true'], .records, .record, .pairs, .file-select, .rows-select, .n-base-selection--multiple) {
  flex-basis: 100%;
}
.compact :deep(.aside) {
  margin-right: 10px;
}
.compact :deep(label) {
  color: var(--muted);
  font-size: 12px;
  font-weight: 400;
}
</style>

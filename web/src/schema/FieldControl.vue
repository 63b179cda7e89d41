<script setup lang="ts">
import { NInput, NSwitch } from 'naive-ui'
import { computed } from 'vue'
import AgentSelect from '@/agents/AgentSelect.vue'
import TableSelect from '@/databases/TableSelect.vue'
import { say } from '@/language'
import CollectionSelect from '@/knowledge/CollectionSelect.vue'
import PackSelect from '@/packs/PackSelect.vue'
import TemplateInput from '@/steps/values/TemplateInput.vue'
import ChoiceSelect from './ChoiceSelect.vue'
import CodeInput from './CodeInput.vue'
import ColumnSelect from './ColumnSelect.vue'
import ConnectionSelect from './ConnectionSelect.vue'
import DurationInput from './DurationInput.vue'
import type { Field } from './fields'
import FileSelect from './FileSelect.vue'
import JsonInput from './JsonInput.vue'
import LinesInput from './LinesInput.vue'
import NumberInput from './NumberInput.vue'
import PairsInput from './PairsInput.vue'
import PlaceholderValues from './PlaceholderValues.vue'
import RecordInput from './RecordInput.vue'
import RecordsInput from './RecordsInput.vue'
import RowsSelect from './RowsSelect.vue'
import type { Shape } from './shapes'
import TaskSelect from './TaskSelect.vue'

const props = defineProps<{ id: string; of: Field; field: string; shape: Shape }>()
const value = defineModel<unknown>()

const property = computed(() => props.of.property)
const text = computed({
  get: () => (value.value == null ? null : String(value.value)),
  set: (typed) => (value.value = typed),
})

function nameOf(choice: unknown): string {
  const name = property.value['x-choices']?.[String(choice)]
  return name ? say(name) : String(choice)
}

const options = computed(() => {
  const choices = property.value.enum ?? property.value.items?.enum ?? Object.keys(property.value['x-choices'] ?? {})
  return choices.filter((choice) => choice !== null).map((choice) => ({ value: choice, label: nameOf(choice) }))
})

const placeholder = computed(() => {
  const usual = property.value.default ?? undefined
  return usual === undefined || typeof usual === 'object' ? property.value['x-example'] : nameOf(usual)
})
</script>

<template>
  <ChoiceSelect
    v-if="shape === 'choice'"
    :id="id"
    :value="value ?? null"
    :options="options"
    :placeholder="placeholder"
    :clearable="!of.isRequired"
    @update:value="value = $event"
  />
  <ChoiceSelect
    v-else-if="shape === 'choices'"
    :id="id"
    :value="value ?? property.default ?? []"
    :options="options"
    :placeholder="placeholder"
    multiple
    @update:value="value = $event"
  />
  <RowsSelect v-else-if="shape === 'rows'" :id="id" v-model="text" />
  <ColumnSelect
    v-else-if="shape === 'column' || shape === 'columns'"
    :id="id"
    v-model="value"
    :table="property['x-of'] ?? 'rows'"
    :multiple="shape === 'columns'"
    :placeholder="placeholder"
  />
  <RecordsInput v-else-if="shape === 'records'" v-model="value" :of="of" :field="field" />
  <RecordInput v-else-if="shape === 'record'" v-model="value" :of="of" :field="field" />
  <div v-else-if="shape === 'switch'">
    <NSwitch :value="!!(value ?? property.default)" :aria-label="of.label" @update:value="value = $event" />
  </div>
  <NInput
    v-else-if="property['x-widget'] === 'password'"
    v-model:value="text"
    type="password"
    show-password-on="click"
    placeholder=""
    :input-props="{ id, autocomplete: 'new-password' }"
  />
  <NumberInput v-else-if="shape === 'number'" :id="id" v-model="value" :placeholder="placeholder" />
  <DurationInput v-else-if="shape === 'duration'" :id="id" v-model="text" :placeholder="placeholder" />
  <AgentSelect v-else-if="shape === 'agent'" :id="id" v-model="text" />
  <ConnectionSelect v-else-if="shape === 'connection'" :id="id" v-model="text" :kind="property['x-kind']" />
  <FileSelect
    v-else-if="shape === 'file'"
    :id="id"
    v-model="text"
    :elsewhere="property['x-in']"
    :placeholder="placeholder"
  />
  <TableSelect v-else-if="shape === 'sql_table'" :id="id" v-model="text" />
  <TaskSelect v-else-if="shape === 'task'" :id="id" v-model="text" />
  <PlaceholderValues v-else-if="shape === 'pairs' && property['x-fills']" v-model="value" :form="property['x-fills']" />
  <CollectionSelect v-else-if="shape === 'collection'" :id="id" v-model="text" />
  <PackSelect
    v-else-if="shape === 'pack' || shape === 'pack_file' || shape === 'pack_script'"
    :id="id"
    v-model="text"
    :what="shape"
  />
  <PairsInput v-else-if="shape === 'pairs'" v-model="value" />
  <CodeInput v-else-if="shape === 'code'" :id="id" v-model="text" :label="of.label" :placeholder="placeholder" />
  <template v-else-if="shape === 'words' && property['x-widget'] === 'file'">
    <LinesInput v-model="value" :label="of.label" />
    <FileSelect :id="id" :model-value="null" @update:model-value="value = [value ?? [], $event ?? []].flat()" />
  </template>
  <LinesInput
    v-else-if="shape === 'words'"
    v-model="value"
    :label="of.label"
    :is-numeric="property.items?.type === 'integer'"
  />
  <JsonInput v-else-if="shape === 'json'" v-model="value" :label="of.label" :placeholder="placeholder" />
  <TemplateInput
    v-else
    :id="id"
    :model-value="text ?? ''"
    :label="of.label"
    :placeholder="placeholder"
    :rows="shape === 'text' || shape === 'sql' ? (of.control === 'any' ? 2 : 4) : undefined"
    :mono="shape === 'sql'"
    :as-text="[property.type].flat().includes('string') && of.control !== 'duration'"
    @update:model-value="value = $event"
  />
</template>

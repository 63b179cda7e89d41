<!-- Goes through an imported task's or agent's slots. Those left empty stay open. -->
<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { computed, reactive, ref } from 'vue'
import { ApiError } from '@/api/error'
import { writeJson } from '@/api/json'
import type { TaskDocument } from '@/api/types'
import FormDialog from '@/common/FormDialog.vue'
import { texts } from '@/language'
import SunkenBox from '../SunkenBox.vue'
import { bind, type Bindings, type Origin, type Owned } from './origin'
import SlotField from './SlotField.vue'

const props = defineProps<{ owned: Owned; origin: Origin; task?: TaskDocument }>()
const emit = defineEmits<{ bound: [] }>()

const t = texts({
  title: ['Fill in your own', '补充你自己的配置'],
  about: [
    'The author’s connections and private values did not travel with the template. Choose your own for each blank.',
    '作者的连接和私密内容不会随模板分享，请为每一处空缺选择或填写你自己的。',
  ],
  progress: (filled: number, all: number) => [`${filled} of ${all} filled`, `已填写 ${filled} / ${all} 项`],
  overwrite: ['Replace my own edits to those fields', '覆盖我对这些字段的修改'],
})

const { slots } = props.origin
const values = reactive<Bindings>(Object.fromEntries(slots.map(({ name = '', bound }) => [name, bound])))
/** One that was filled in the editor is neither open nor bound. */
const filled = computed(
  () => slots.filter(({ name = '', open, bound }) => values[name] != null || (!open && bound == null)).length,
)
/** It is offered once the server has said that edits are in the way. */
const overwrite = ref<boolean>()

async function save() {
  const changed = slots.filter(({ name = '', bound }) => writeJson(values[name]) !== writeJson(bound))
  const bindings = Object.fromEntries(changed.map(({ name = '' }) => [name, values[name] ?? null]))
  await bind(props.owned, { bindings, overwrite: overwrite.value }).catch((error: unknown) => {
    if (error instanceof ApiError && error.code === 'edited') overwrite.value ??= false
    throw error
  })
  emit('bound')
}
</script>

<template>
  <FormDialog :title="t.title" :width="620" :send="save">
    <p class="muted">{{ t.about }}</p>
    <SunkenBox v-for="slot in slots" :key="slot.name">
      <SlotField v-model="values[slot.name ?? '']" :of="slot" :template="{ task, slots }" />
    </SunkenBox>
    <NCheckbox v-if="overwrite !== undefined" v-model:checked="overwrite">{{ t.overwrite }}</NCheckbox>
    <template #aside>
      <span class="small muted" role="status">{{ t.progress(filled, slots.length) }}</span>
    </template>
  </FormDialog>
</template>

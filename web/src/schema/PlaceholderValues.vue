<!-- Values by name, under the placeholders of the Word or Excel form that they are for. -->
<script setup lang="ts">
import { Check, Plus } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { refDebounced } from '@vueuse/core'
import { computed } from 'vue'
import { api } from '@/api'
import { describeError } from '@/api/error'
import { useLoad } from '@/common/load'
import { texts } from '@/language'
import { readPairs, writePairs } from './pairs'
import PairsInput from './PairsInput.vue'
import { useFormValues } from './tables'

/** `form` is the property that names the file. */
const props = defineProps<{ form: string }>()
const model = defineModel<unknown>()

const t = texts({
  asked: ['The form asks for these. Click one to give it a value.', '模板中有这些占位符，点击即可为它填写内容。'],
  none: ['The form has no placeholders.', '模板中没有占位符。'],
  addAll: ['Add all', '全部添加'],
  parts: (names: string[]) => [` (${names.join(', ')})`, `（${names.join('、')}）`],
})

const valueOf = useFormValues()
const path = refDebounced(
  computed(() => String(valueOf(props.form) ?? '')),
  300,
)
const load = useLoad(
  async () => {
    if (!path.value || path.value.includes('{{')) return undefined
    return (await api.get('/files/placeholders', { params: { query: { path: path.value } } })).names
  },
  { on: path },
)

/** `items.name` and `items.count` are parts of one value, `items`. */
const wanted = computed(() => {
  const given = new Set(readPairs(model.value).map(({ name }) => name))
  const values = new Map<string, string[]>()
  for (const whole of load.data ?? []) {
    const [name = '', ...rest] = given.has(whole) ? [whole] : whole.split('.')
    const parts = values.get(name) ?? values.set(name, []).get(name)!
    if (rest.length) parts.push(rest.join('.'))
  }
  return [...values].map(([name, parts]) => ({ name, parts, isGiven: given.has(name) }))
})
const missing = computed(() => wanted.value.filter(({ isGiven }) => !isGiven).map(({ name }) => name))

function add(names: string[]) {
  model.value = writePairs([...readPairs(model.value), ...names.map((name) => ({ name, value: '', isText: true }))])
}
</script>

<template>
  <div class="placeholders">
    <p v-if="load.error" class="small muted">{{ describeError(load.error) }}</p>
    <template v-else-if="load.data">
      <p class="small muted">{{ wanted.length ? t.asked : t.none }}</p>
      <div class="names">
        <NButton
          v-for="{ name, parts, isGiven } in wanted"
          :key="name"
          size="tiny"
          secondary
          :type="isGiven ? 'default' : 'primary'"
          :disabled="isGiven"
          @click="add([name])"
        >
          <template #icon><component :is="isGiven ? Check : Plus" :size="13" /></template>
          {{ name + (parts.length ? t.parts(parts) : '') }}
        </NButton>
        <NButton v-if="missing.length > 1" size="tiny" text type="primary" @click="add(missing)">
          {{ t.addAll }}
        </NButton>
      </div>
    </template>
    <PairsInput v-model="model" />
  </div>
</template>

<style scoped>
.placeholders {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 6px;
}
.names {
  display: flex;
  flex-wrap: wrap;
  gap: 6px;
}
.names > * {
  height: auto;
  min-height: 22px;
  max-width: 100%;
  white-space: normal;
}
</style>

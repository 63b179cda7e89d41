<!-- Nothing is cut here, since this is what a person approves. -->
<script setup lang="ts">
import { computed } from 'vue'
import { useSkills } from '@/common/skills'
import { formatCount } from '@/common/format'
import { plural, texts } from '@/language'
import { fieldsOf } from '@/schema/fields'
import { entriesOf, exactly } from './arguments'

const props = defineProps<{ skill: string; values: unknown }>()

const t = texts({
  none: ['No arguments', '没有参数'],
  length: (count: number) => [plural(count, 'character'), `${formatCount(count)} 个字符`],
})
const { find } = useSkills()
const fields = computed(() => fieldsOf(find(props.skill)?.schema ?? {}))
const labelOf = (key: string) => fields.value.find((field) => field.key === key)?.label ?? exactly(key)
const entries = computed(() => entriesOf(props.values).map(([key, value]) => ({ key, text: exactly(value) })))
/** It may scroll, with no scroll bar to show that there is more. */
const isLong = (text: string) => text.length > 400 || text.split('\n').length > 8
</script>

<template>
  <dl v-if="entries.length">
    <template v-for="{ key, text } in entries" :key="key">
      <dt class="muted" :title="key">
        {{ labelOf(key) }}
        <div v-if="isLong(text)" class="small faint">{{ t.length(text.length) }}</div>
      </dt>
      <dd class="mono" :class="{ long: isLong(text) }">{{ text }}</dd>
    </template>
  </dl>
  <p v-else class="small muted">{{ t.none }}</p>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: fit-content(30%) minmax(0, 1fr);
  gap: 6px 16px;
  padding: 8px 12px;
  border-radius: 6px;
  background: var(--sunken);
  font-size: 13px;
  line-height: 20px;
  overflow-wrap: anywhere;
}
dd {
  white-space: pre-wrap;
}
.long {
  max-height: 282px;
  padding: 4px 8px;
  overflow: auto;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--surface);
}
</style>

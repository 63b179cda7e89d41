<!-- Nothing is cut here, since this is what a person approves. -->
<script setup lang="ts">
import { computed } from 'vue'
import { useSkills } from '@/common/skills'
import { texts } from '@/language'
import { fieldsOf } from '@/schema/fields'
import { entriesOf, exactly } from './arguments'

const props = defineProps<{ skill: string; values: unknown }>()

const t = texts({ none: ['No arguments', '没有参数'] })
const { find } = useSkills()
const fields = computed(() => fieldsOf(find(props.skill)?.schema ?? {}))
const labelOf = (key: string) => fields.value.find((field) => field.key === key)?.label ?? exactly(key)
</script>

<template>
  <dl v-if="entriesOf(values).length">
    <template v-for="[key, value] in entriesOf(values)" :key="key">
      <dt class="muted" :title="key">{{ labelOf(key) }}</dt>
      <dd class="mono">{{ exactly(value) }}</dd>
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
  max-height: 330px;
  overflow: auto;
  white-space: pre-wrap;
}
</style>

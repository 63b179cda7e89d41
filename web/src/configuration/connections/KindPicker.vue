<script setup lang="ts">
import { useId } from 'vue'
import FormField from '@/common/FormField.vue'
import { say, texts } from '@/language'
import { iconOf, type Kind } from './connection'

defineProps<{ kinds: Kind[] }>()
const chosen = defineModel<string>()
const t = texts({ kind: ['Connect to', '连接类型'] })
const group = useId()
</script>

<template>
  <FormField :label="t.kind" field="kind">
    <div class="kinds">
      <label v-for="{ kind, title } in kinds" :key="kind" class="row" :class="{ chosen: kind === chosen }">
        <input v-model="chosen" type="radio" :name="group" :value="kind" />
        <component :is="iconOf(kind)" :size="17" />
        {{ say(title) }}
      </label>
    </div>
  </FormField>
</template>

<style scoped>
.kinds {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(130px, 1fr));
  gap: 8px;
}
label {
  position: relative;
  justify-content: center;
  padding: 9px;
  border: 1px solid var(--line);
  border-radius: 6px;
}
.chosen {
  border-color: var(--accent);
  background: var(--accent-soft);
  color: var(--accent);
}
input {
  position: absolute;
  inset: 0;
  margin: 0;
  border-radius: 6px;
  appearance: none;
  cursor: pointer;
}
</style>

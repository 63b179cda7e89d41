<!-- Names, or none to mean all there are. An empty list means none at all. -->
<script setup lang="ts">
import { NRadio, NRadioGroup } from 'naive-ui'
import { useId } from 'vue'
import { texts } from '@/language'
import NamesField from './NamesField.vue'

defineProps<{ label: string; all: string }>()
const names = defineModel<string[] | null>()

const t = texts({ all: ['All', '全部'], some: ['Only these', '仅限所选'] })
const group = useId()
</script>

<template>
  <NamesField v-model="names" :label="label">
    <template #aside>
      <NRadioGroup size="small" :name="group" :value="!!names" @update:value="names = $event ? [] : null">
        <NRadio :value="false">{{ t.all }}</NRadio>
        <NRadio :value="true">{{ t.some }}</NRadio>
      </NRadioGroup>
    </template>
    <template v-if="!names" #default>
      <p class="all muted">{{ all }}</p>
    </template>
  </NamesField>
</template>

<style scoped>
.all {
  padding: 6px 12px;
  border-radius: 6px;
  background: var(--sunken);
}
</style>

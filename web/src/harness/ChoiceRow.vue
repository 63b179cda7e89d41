<script setup lang="ts" generic="T extends string">
import { NRadio, NRadioGroup } from 'naive-ui'
import { useId } from 'vue'
import SettingRow from '@/common/SettingRow.vue'

defineProps<{ title: string; explanation: string; names: Readonly<Record<T, string>> }>()
const choice = defineModel<T>({ required: true })

const id = useId()
</script>

<template>
  <SettingRow :title="title" :explanation="explanation">
    <NRadioGroup v-model:value="choice" :name="id">
      <NRadio v-for="(name, value) in names" :key="value" :value="value">{{ name }}</NRadio>
    </NRadioGroup>
  </SettingRow>
</template>

<script setup lang="ts">
import { NSwitch } from 'naive-ui'
import SettingRow from '@/common/SettingRow.vue'

defineProps<{ title: string; explanation: string }>()
const isOn = defineModel<boolean>({ required: true })
</script>

<template>
  <SettingRow :title="title" :explanation="explanation">
    <div><NSwitch v-model:value="isOn" :aria-label="title" /></div>
  </SettingRow>
</template>

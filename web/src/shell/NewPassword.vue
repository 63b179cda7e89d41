<script setup lang="ts">
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'

defineProps<{ label: string }>()
const password = defineModel<string>()
const repeated = defineModel<string>('repeated')
const t = texts({ repeat: ['Type it again', '再输入一次'], help: ['At least 8 characters.', '至少 8 个字符。'] })
</script>

<template>
  <TextField
    v-model="password"
    :label="label"
    field="password"
    type="password"
    autocomplete="new-password"
    :help="t.help"
  />
  <TextField v-model="repeated" :label="t.repeat" field="repeated" type="password" autocomplete="new-password" />
</template>

<script setup lang="ts">
import TextField from '@/common/TextField.vue'
import { signInWords } from './words'

const code = defineModel<string>()
const vFocus = { mounted: (field: HTMLElement) => field.querySelector('input')?.focus({ preventScroll: true }) }
</script>

<template>
  <TextField v-model="code" v-focus :label="signInWords.code" field="code" autocomplete="one-time-code" />
</template>

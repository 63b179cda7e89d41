<!-- It appears once `usePassword` has been asked for one. -->
<script setup lang="ts">
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'

const password = defineModel<string | null>()
const t = texts({ label: ['Your password', '你的登录密码'] })
</script>

<template>
  <TextField
    v-if="password !== undefined"
    v-model="password"
    field="password"
    type="password"
    autocomplete="new-password"
    :label="t.label"
  />
</template>

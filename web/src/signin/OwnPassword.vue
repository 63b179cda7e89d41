<!-- Asks for one's password again. A provider's users log in there afresh instead. -->
<script setup lang="ts">
import { refAutoReset } from '@vueuse/core'
import { user } from '@/api/login'
import FormField from '@/common/FormField.vue'
import TextField from '@/common/TextField.vue'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import { visit } from '@/shell/session'
import ProviderButton from './ProviderButton.vue'

defineProps<{ help?: string }>()
const password = defineModel<string | null>()

const t = texts({
  label: ['Your password', '你的登录密码'],
  identity: ['Your identity', '身份确认'],
  confirm: (provider: string) => [`Confirm with ${provider}`, `通过 ${provider} 确认`],
  confirmed: ['Confirmed for five minutes', '已确认，五分钟内有效'],
})
const isConfirmed = refAutoReset(false, 290_000)
</script>

<template>
  <FormField v-if="user?.via === 'oidc'" :label="t.identity" field="password" :help="help">
    <div v-if="isConfirmed">
      <ToneTag tone="good">{{ t.confirmed }}</ToneTag>
    </div>
    <ProviderButton v-else aside afresh @done="isConfirmed = true">{{
      t.confirm(visit?.provider ?? '')
    }}</ProviderButton>
  </FormField>
  <TextField
    v-else
    v-model="password"
    field="password"
    type="password"
    autocomplete="new-password"
    :label="t.label"
    :help="help"
  />
</template>

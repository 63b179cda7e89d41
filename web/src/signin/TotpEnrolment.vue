<script setup lang="ts">
import { NQrCode } from 'naive-ui'
import type { Schemas } from '@/api/types'
import CopyButton from '@/common/CopyButton.vue'
import { texts } from '@/language'
import RecoveryCodes from './RecoveryCodes.vue'

defineProps<{ enrolment: Schemas['TotpEnrolment'] }>()
const t = texts({
  scan: [
    'Scan this with an authenticator app, or type the key into it. Then enter the code that it shows.',
    '用验证器应用扫描二维码，或手动输入密钥，然后填写应用显示的验证码。',
  ],
  key: ['Key', '密钥'],
})
</script>

<template>
  <p class="muted">{{ t.scan }}</p>
  <div class="scan">
    <NQrCode :value="enrolment.uri" :size="148" style="box-sizing: content-box" />
    <div class="row">
      <code class="small mono" :aria-label="t.key">{{ enrolment.secret }}</code>
      <CopyButton :text="enrolment.secret" />
    </div>
  </div>
  <RecoveryCodes :codes="enrolment.recovery_codes" />
</template>

<style scoped>
.scan {
  display: grid;
  gap: 4px;
  justify-items: center;
}
</style>

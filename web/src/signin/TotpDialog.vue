<!-- Sets up one's own one-time codes, or else renews the recovery codes or turns them off. -->
<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, reactive, shallowRef } from 'vue'
import { api } from '@/api'
import { user } from '@/api/login'
import type { Schemas } from '@/api/types'
import CardDialog from '@/common/CardDialog.vue'
import { useFeedback } from '@/common/feedback'
import FormDialog from '@/common/FormDialog.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import TextField from '@/common/TextField.vue'
import ChoiceField from '@/configuration/ChoiceField.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import { logIn } from '@/shell/session'
import CodeField from './CodeField.vue'
import OwnPassword from './OwnPassword.vue'
import RecoveryCodes from './RecoveryCodes.vue'
import TotpEnrolment from './TotpEnrolment.vue'
import { signInWords } from './words'

defineEmits<{ close: [] }>()

const t = texts({
  off: [
    'Logging in will take a code from your phone as well as your password.',
    '开启后，登录时除密码外还需输入手机上的动态验证码。',
  ],
  on: (left: number) => [`It is on. Recovery codes left: ${left}.`, `已开启，剩余恢复码 ${left} 个。`],
  next: ['Next', '下一步'],
  turnOn: ['Turn on', '开启'],
  renew: ['New recovery codes', '重新生成恢复码'],
  remove: ['Turn off', '关闭两步验证'],
  required: [
    'It is required here, so you will set it up again at your next login.',
    '本系统要求两步验证，下次登录时需重新设置。',
  ],
  turnedOn: ['Two-step login is on. Your other logins have ended.', '两步验证已开启，其他设备上的登录已退出。'],
  turnedOff: ['Two-step login is off', '两步验证已关闭'],
})

const { success } = useFeedback()
const status = useLoad(() => api.get('/auth/sign-in'))
const form = reactive({ password: '', code: '', wish: 'renew' as 'renew' | 'remove' })
const [enrolment, renewed] = [shallowRef<Schemas['TotpEnrolment']>(), shallowRef<string[]>()]
const wishes = computed(() => (['renew', 'remove'] as const).map((value) => ({ value, label: t[value] })))
const action = computed(() => (status.data?.has_totp ? t[form.wish] : enrolment.value ? t.turnOn : t.next))

async function send() {
  const [{ password, code }, { username }] = [form, user.value!]
  if (enrolment.value) return logIn(username, password, { code: code || '-' }).then(() => success(t.turnedOn))
  if (!status.data?.has_totp) enrolment.value = await api.post('/auth/totp', { body: { username, password } })
  else if (form.wish === 'renew')
    renewed.value = (await api.post('/auth/totp/recovery-codes', { body: { password, code } })).recovery_codes
  else return api.post('/auth/totp/remove', { body: { password, code } }).then(() => success(t.turnedOff))
  return false
}
</script>

<template>
  <CardDialog v-if="renewed" :title="signInWords.totp" :width="420" :mask-closable="false" @close="$emit('close')">
    <div class="stack">
      <RecoveryCodes :codes="renewed" />
      <NButton @click="$emit('close')">{{ words.close }}</NButton>
    </div>
  </CardDialog>
  <FormDialog
    v-else
    :title="signInWords.totp"
    :action="action"
    :send="send"
    :field-of="{ bad_login: 'password', bad_code: 'code' }"
    :width="420"
    @close="$emit('close')"
  >
    <LoadState v-slot="{ data }" :load="status">
      <template v-if="enrolment">
        <TotpEnrolment :enrolment="enrolment" />
        <CodeField v-model="form.code" />
      </template>
      <template v-else>
        <p class="muted">{{ data.has_totp ? t.on(data.recovery_codes) : t.off }}</p>
        <ChoiceField
          v-if="data.has_totp"
          v-model="form.wish"
          :choices="wishes"
          :help="form.wish === 'remove' && data.requires_totp ? t.required : undefined"
        />
        <OwnPassword v-model="form.password" />
        <TextField
          v-if="data.has_totp"
          v-model="form.code"
          :label="signInWords.code"
          field="code"
          :help="signInWords.codeHelp"
        />
      </template>
    </LoadState>
  </FormDialog>
</template>

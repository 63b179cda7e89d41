<!-- The server says what more it needs: a code, a new password, or setting codes up. -->
<script setup lang="ts">
import { NButton } from 'naive-ui'
import { defineAsyncComponent, reactive, shallowRef } from 'vue'
import { api } from '@/api'
import { ApiError } from '@/api/error'
import { isExpired, user } from '@/api/login'
import type { Schemas } from '@/api/types'
import SubmitForm from '@/common/SubmitForm.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import CodeField from '@/signin/CodeField.vue'
import ProviderButton from '@/signin/ProviderButton.vue'
import { signInWords } from '@/signin/words'
import NewPassword from './NewPassword.vue'
import { checkRepeated } from './passwords'
import { logIn, visit } from './session'

const TotpEnrolment = defineAsyncComponent(() => import('@/signin/TotpEnrolment.vue'))

const t = texts({
  withProvider: (provider: string) => [`Log in with ${provider}`, `通过 ${provider} 登录`],
  mustChange: ['You must choose a new password.', '请先设置一个新密码。'],
  mustEnrol: ['Set up two-step login', '请先设置两步验证'],
  back: ['Back', '返回'],
})

const blank = () => ({ password: '', code: undefined as string | undefined, next: undefined as string | undefined })
const form = reactive({ username: user.value?.username ?? '', repeated: '', ...blank() })
const enrolment = shallowRef<Schemas['TotpEnrolment']>()

async function send() {
  const { username, password, code, next } = form
  if (next !== undefined) checkRepeated(next, form.repeated)
  try {
    await logIn(username, password, { code, new_password: next })
  } catch (error) {
    const wanted = error instanceof ApiError && error.code
    if (wanted === 'password_expired') form.next = ''
    else if (code !== undefined || (wanted !== 'code_needed' && wanted !== 'totp_required')) throw error
    else {
      if (wanted === 'totp_required') enrolment.value = await api.post('/auth/totp', { body: { username, password } })
      form.code = ''
    }
  }
}

function startOver() {
  Object.assign(form, blank())
  enrolment.value = undefined
}
</script>

<template>
  <div class="stack">
    <SubmitForm v-if="user?.via !== 'oidc'" :send="send" :field-of="{ bad_login: 'password', bad_code: 'code' }">
      <template v-if="form.code === undefined && form.next === undefined">
        <TextField
          v-model="form.username"
          :label="words.username"
          autocomplete="username"
          :autofocus="!user"
          :disabled="!!user"
        />
        <TextField
          v-model="form.password"
          :label="words.password"
          field="password"
          type="password"
          autocomplete="current-password"
        />
      </template>
      <template v-if="enrolment">
        <h2>{{ t.mustEnrol }}</h2>
        <TotpEnrolment :enrolment="enrolment" />
      </template>
      <CodeField
        v-if="form.code !== undefined"
        v-model="form.code"
        :help="enrolment ? undefined : signInWords.codeHelp"
      />
      <template v-if="form.next !== undefined">
        <p class="muted">{{ t.mustChange }}</p>
        <NewPassword v-model="form.next" v-model:repeated="form.repeated" :label="signInWords.newPassword" />
      </template>
      <template #actions="{ isBusy }">
        <NButton type="primary" attr-type="submit" :loading="isBusy" block>{{ signInWords.logIn }}</NButton>
        <NButton v-if="form.code !== undefined || form.next !== undefined" text size="small" @click="startOver">{{
          t.back
        }}</NButton>
      </template>
    </SubmitForm>
    <ProviderButton
      v-if="visit?.provider && (user?.via ?? 'oidc') === 'oidc'"
      :aside="!!user"
      @done="isExpired = false"
    >
      {{ t.withProvider(visit.provider) }}
    </ProviderButton>
  </div>
</template>

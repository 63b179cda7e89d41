<script setup lang="ts">
import { reactive } from 'vue'
import { api } from '@/api'
import { isExpired, user } from '@/api/login'
import { useFeedback } from '@/common/feedback'
import FormDialog from '@/common/FormDialog.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import NewPassword from './NewPassword.vue'
import { checkRepeated } from './passwords'
import { logIn } from './session'

defineProps<{ title: string }>()
const t = texts({
  current: ['Current password', '当前密码'],
  next: ['New password', '新密码'],
  changed: ['Changed. Your other logins have ended.', '密码已修改，其他设备上的登录已退出。'],
})

const { success } = useFeedback()
const form = reactive({ current: '', password: '', repeated: '' })

async function change() {
  const { current, password, repeated } = form
  checkRepeated(password, repeated)
  await api.post('/auth/password', { body: { current, password } })
  // With two-step login, the dialog for logging in again asks for the code.
  await logIn(user.value!.username, password).catch(() => (isExpired.value = true))
  success(t.changed)
}
</script>

<template>
  <FormDialog :title="title" :send="change" :field-of="{ bad_login: 'current' }" :width="400">
    <TextField
      v-model="form.current"
      :label="t.current"
      field="current"
      type="password"
      autocomplete="current-password"
    />
    <NewPassword v-model="form.password" v-model:repeated="form.repeated" :label="t.next" />
  </FormDialog>
</template>

<script setup lang="ts">
import { ref } from 'vue'
import { api } from '@/api'
import type { Schemas } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import FormDialog from '@/common/FormDialog.vue'
import { texts } from '@/language'
import NewPassword from '@/shell/NewPassword.vue'
import { checkRepeated } from '@/shell/passwords'
import { userWords } from './words'

const props = defineProps<{ user: Schemas['User'] }>()

const t = texts({
  effect: (name: string) => [
    `“${name}” will be logged out everywhere. Their API keys will still work.`,
    `“${name}”在所有设备上的登录都将失效，其 API 密钥不受影响。`,
  ],
  password: ['New password', '新密码'],
  done: ['The password has been reset', '密码已重置'],
})

const { success } = useFeedback()
const [password, repeated] = [ref(''), ref('')]

async function reset() {
  checkRepeated(password.value, repeated.value)
  await api.patch('/users/{id}', { params: { path: { id: props.user.id } }, body: { password: password.value } })
  success(t.done)
}
</script>

<template>
  <FormDialog :title="userWords.reset" :action="userWords.reset" :send="reset">
    <p class="muted">{{ t.effect(user.name || user.username) }}</p>
    <NewPassword v-model="password" v-model:repeated="repeated" :label="t.password" />
  </FormDialog>
</template>

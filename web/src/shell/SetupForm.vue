<script setup lang="ts">
import { NButton } from 'naive-ui'
import { reactive, watchEffect } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { api } from '@/api'
import SubmitForm from '@/common/SubmitForm.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import NewPassword from './NewPassword.vue'
import { checkRepeated } from './passwords'
import { logIn } from './session'

const t = texts({
  title: ['Create the first administrator', '创建第一位管理员'],
  token: ['Set-up code', '初始化口令'],
  tokenHelp: ['The server printed it when it started, after “token=”.', '服务器启动时已打印，在“token=”之后。'],
  create: ['Create and log in', '创建并登录'],
})

const [route, router] = [useRoute(), useRouter()]
const form = reactive({ token: '', username: 'admin', password: '', repeated: '' })
watchEffect(() => (form.token = String(route.query.token ?? '')))

async function setUp() {
  const { token, username, password } = form
  checkRepeated(password, form.repeated)
  await api.post('/auth/setup', { body: { token: token.trim(), username, password } })
  await router.replace('/')
  await logIn(username, password)
}
</script>

<template>
  <SubmitForm :send="setUp">
    <h2>{{ t.title }}</h2>
    <TextField v-if="!route.query.token" v-model="form.token" :label="t.token" field="token" :help="t.tokenHelp" />
    <TextField v-model="form.username" :label="words.username" field="username" autocomplete="username" />
    <NewPassword v-model="form.password" v-model:repeated="form.repeated" :label="words.password" />
    <template #actions="{ isBusy }">
      <NButton type="primary" attr-type="submit" :loading="isBusy" block>{{ t.create }}</NButton>
    </template>
  </SubmitForm>
</template>

<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { user } from '@/api/login'
import SubmitForm from '@/common/SubmitForm.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import { logIn } from './session'

const t = texts({ logIn: ['Log in', '登录'] })
const [username, password] = [ref(user.value?.username ?? ''), ref('')]
</script>

<template>
  <SubmitForm :send="() => logIn(username, password)" :field-of="{ bad_login: 'password' }">
    <TextField
      v-model="username"
      :label="words.username"
      autocomplete="username"
      :autofocus="!user"
      :disabled="!!user"
    />
    <TextField
      v-model="password"
      :label="words.password"
      field="password"
      type="password"
      autocomplete="current-password"
    />
    <template #actions="{ isBusy }">
      <NButton type="primary" attr-type="submit" :loading="isBusy" block>{{ t.logIn }}</NButton>
    </template>
  </SubmitForm>
</template>

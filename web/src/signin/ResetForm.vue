<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui'
import { reactive, ref } from 'vue'
import { useRoute } from 'vue-router'
import { api } from '@/api'
import SubmitForm from '@/common/SubmitForm.vue'
import { texts } from '@/language'
import NewPassword from '@/shell/NewPassword.vue'
import { checkRepeated } from '@/shell/passwords'
import { words } from '@/language/words'
import { signInWords } from './words'

const t = texts({
  title: ['Choose a new password', '设置新密码'],
  done: (name: string) => [`The password of “${name}” has been changed.`, `“${name}”的密码已修改。`],
})

const [route, home] = [useRoute(), location.pathname]
const form = reactive({ password: '', repeated: '' })
const owner = ref<string>()

async function reset() {
  checkRepeated(form.password, form.repeated)
  const body = { token: String(route.query.token ?? ''), password: form.password }
  owner.value = (await api.post('/auth/reset', { body })).username
}
</script>

<template>
  <div v-if="owner" class="stack">
    <NAlert type="success">{{ t.done(owner) }}</NAlert>
    <NButton tag="a" :href="home" type="primary">{{ signInWords.logIn }}</NButton>
  </div>
  <SubmitForm v-else :send="reset">
    <h2>{{ t.title }}</h2>
    <NewPassword v-model="form.password" v-model:repeated="form.repeated" :label="signInWords.newPassword" />
    <template #actions="{ isBusy }">
      <NButton type="primary" attr-type="submit" :loading="isBusy" block>{{ words.save }}</NButton>
    </template>
  </SubmitForm>
</template>

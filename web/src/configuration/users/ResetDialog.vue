<script setup lang="ts">
import { NAlert, NButton, NCheckbox, NInput } from 'naive-ui'
import { computed, reactive, ref } from 'vue'
import { api } from '@/api'
import type { Schemas } from '@/api/types'
import CopyButton from '@/common/CopyButton.vue'
import { useFeedback } from '@/common/feedback'
import FormDialog from '@/common/FormDialog.vue'
import FormField from '@/common/FormField.vue'
import { useLoad } from '@/common/load'
import { texts } from '@/language'
import { words } from '@/language/words'
import NewPassword from '@/shell/NewPassword.vue'
import { checkRepeated } from '@/shell/passwords'
import { signInWords, viaNames } from '@/signin/words'
import { userWords } from './words'

const props = defineProps<{ user: Schemas['User'] }>()

const t = texts({
  effect: (name: string) => [
    `“${name}” will be logged out everywhere. Their API keys will still work.`,
    `“${name}”在所有设备上的登录都将失效，其 API 密钥不受影响。`,
  ],
  mustChange: ['They must change it when they log in', '下次登录时必须修改'],
  done: ['The password has been reset', '密码已重置'],
  makeLink: ['Or make a link with which they choose their own', '或生成一个链接，由本人设置密码'],
  link: ['Link', '重置链接'],
  linkHelp: [
    'Give it to them yourself. It works once, within 24 hours.',
    '请亲自转交本人。链接 24 小时内有效，只能使用一次。',
  ],
  outside: (source: string) => [
    `Their password is kept elsewhere: ${source}.`,
    `该账号的密码不在本系统管理：${source}。`,
  ],
  lapsed: [
    'It no longer vouches for them, so their API keys do not work.',
    '该来源已不再确认此用户，其 API 密钥已暂停。',
  ],
  hasTotp: ['They use two-step login.', '该用户已开启两步验证。'],
  removeTotp: ['Turn it off', '为其关闭'],
  removeEffect: [
    'Do this only when you are sure that they have lost their phone. They will be logged out everywhere.',
    '请确认确是本人丢失了手机再操作。其所有登录都将失效。',
  ],
})

const { attempt, confirm, success } = useFeedback()
const params = { path: { id: props.user.id } }
const status = useLoad(() => api.get('/users/{id}/sign-in', { params }))
const form = reactive({ password: '', repeated: '', mustChange: true })
const link = ref<string>()
const isTyping = computed(() => props.user.via === 'local' && !link.value)

async function reset() {
  if (!isTyping.value) return
  checkRepeated(form.password, form.repeated)
  const request = { params, body: { password: form.password } }
  await (form.mustChange ? api.post('/users/{id}/temporary-password', request) : api.patch('/users/{id}', request))
  success(t.done)
}

async function makeLink() {
  const { token } = await api.post('/users/{id}/reset-link', { params })
  link.value = `${location.origin}${location.pathname}#/reset?token=${token}`
}

async function removeTotp() {
  if (!(await confirm(signInWords.totp, t.removeEffect, t.removeTotp))) return
  await attempt(() => api.delete('/users/{id}/totp', { params }).then(status.reload))
}
</script>

<template>
  <FormDialog :title="userWords.reset" :action="isTyping ? userWords.reset : words.close" :send="reset">
    <template v-if="isTyping">
      <p class="muted">{{ t.effect(user.name || user.username) }}</p>
      <NewPassword v-model="form.password" v-model:repeated="form.repeated" :label="signInWords.newPassword" />
      <NCheckbox v-model:checked="form.mustChange">{{ t.mustChange }}</NCheckbox>
      <div>
        <button type="button" class="plain link" @click="attempt(makeLink)">{{ t.makeLink }}</button>
      </div>
    </template>
    <FormField v-else-if="link" v-slot="{ id }" :label="t.link" :help="t.linkHelp">
      <div class="row"><NInput :value="link" readonly :input-props="{ id }" /><CopyButton :text="link" /></div>
    </FormField>
    <p v-else>{{ t.outside(viaNames[user.via]) }} {{ status.data?.is_lapsed ? t.lapsed : '' }}</p>
    <NAlert v-if="status.data?.has_totp" :show-icon="false">
      <div class="row">
        <span class="grow">{{ t.hasTotp }}</span>
        <NButton size="small" @click="removeTotp">{{ t.removeTotp }}</NButton>
      </div>
    </NAlert>
  </FormDialog>
</template>

<script setup lang="ts">
import { useEventListener } from '@vueuse/core'
import { NDropdown } from 'naive-ui'
import { computed, defineAsyncComponent, ref, shallowRef } from 'vue'
import { timezone, user } from '@/api/login'
import { useFeedback } from '@/common/feedback'
import { texts } from '@/language'
import { roleNames } from '@/language/words'
import { signInWords } from '@/signin/words'
import { logOut } from './session'

const ProfileDialog = defineAsyncComponent(() => import('./ProfileDialog.vue'))
const PasswordDialog = defineAsyncComponent(() => import('./PasswordDialog.vue'))
const TotpDialog = defineAsyncComponent(() => import('@/signin/TotpDialog.vue'))

const t = texts({
  account: ['Account', '账号'],
  profile: ['Name and job title', '姓名与职务'],
  password: ['Change password', '修改密码'],
  install: ['Install as a desktop app', '安装为桌面应用'],
  logOut: ['Log out', '退出登录'],
  zone: (zone: string) => [`Times are in ${zone}`, `时间按 ${zone} 显示`],
})

const { attempt } = useFeedback()
const dialog = ref<'profile' | 'password' | 'totp'>()
const name = computed(() => user.value?.name || user.value?.username || '')

// Browsers make this offer only on HTTPS and localhost.
const installOffer = shallowRef<Event & { prompt(): Promise<unknown> }>()
useEventListener<typeof installOffer.value>(window, 'beforeinstallprompt', (offer) => (installOffer.value = offer))

const options = computed(() => [
  { key: 'profile', label: t.profile },
  { key: 'password', label: t.password, show: user.value?.via === 'local' },
  { key: 'totp', label: signInWords.totp, show: user.value?.via !== 'oidc' },
  { key: 'install', label: t.install, show: !!installOffer.value },
  { key: 'logOut', label: t.logOut },
  { key: 'line', type: 'divider' },
  { key: 'zone', label: t.zone(timezone.value), disabled: true },
])

function choose(key: 'profile' | 'password' | 'totp' | 'install' | 'logOut') {
  if (key === 'logOut') void attempt(logOut)
  else if (key === 'install') void installOffer.value?.prompt().then(() => (installOffer.value = undefined))
  else dialog.value = key
}
</script>

<template>
  <NDropdown trigger="click" :options="options" placement="bottom-end" @select="choose">
    <button v-if="user" class="plain row user" :aria-label="t.account" aria-haspopup="menu">
      <span class="avatar">{{ [...name][0]?.toUpperCase() }}</span>
      <span class="who">
        <span class="clip">{{ name }}</span>
        <span class="clip small muted">{{ user.job_title || roleNames[user.role] }}</span>
      </span>
    </button>
  </NDropdown>
  <ProfileDialog v-if="dialog === 'profile'" :title="t.profile" @close="dialog = undefined" />
  <PasswordDialog v-if="dialog === 'password'" :title="t.password" @close="dialog = undefined" />
  <TotpDialog v-if="dialog === 'totp'" @close="dialog = undefined" />
</template>

<style scoped>
.user {
  padding: 3px 8px;
  border-radius: 6px;
}
.user:hover {
  background: var(--idle-soft);
}
.avatar {
  display: grid;
  place-items: center;
  width: 30px;
  height: 30px;
  border-radius: 50%;
  background: var(--accent);
  color: var(--surface);
  font-weight: 600;
}
.who {
  display: grid;
  max-width: 130px;
  font-size: 13px;
  line-height: 1.3;
}
@media (max-width: 760px) {
  .user {
    padding: 0;
  }
  .who {
    display: none;
  }
}
</style>

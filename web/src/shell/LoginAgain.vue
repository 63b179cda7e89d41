<!-- It lies over the page, which stays as it was. -->
<script setup lang="ts">
import { NButton, NModal } from 'naive-ui'
import { texts } from '@/language'
import LoginForm from './LoginForm.vue'
import { logOut } from './session'

const t = texts({
  title: ['Your login has expired', '登录已过期'],
  kept: ['Log in again to go on. What you have typed is kept.', '重新登录即可继续，已填写的内容不会丢失。'],
  someoneElse: ['Log in as someone else', '换个账号登录'],
})
</script>

<template>
  <NModal
    show
    preset="card"
    :title="t.title"
    :aria-label="t.title"
    :closable="false"
    :z-index="5000"
    style="width: min(380px, 94vw)"
  >
    <div class="stack">
      <p class="muted">{{ t.kept }}</p>
      <LoginForm />
      <NButton text size="small" @click="logOut">{{ t.someoneElse }}</NButton>
    </div>
  </NModal>
</template>

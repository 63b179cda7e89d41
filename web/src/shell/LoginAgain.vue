<!-- It lies over the page, which stays as it was but cannot be read. -->
<script setup lang="ts">
import { NButton } from 'naive-ui'
import CardDialog from '@/common/CardDialog.vue'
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
  <CardDialog :title="t.title" :z-index="5000" :width="380">
    <div class="stack login-again">
      <p class="muted">{{ t.kept }}</p>
      <LoginForm />
      <NButton text size="small" @click="logOut">{{ t.someoneElse }}</NButton>
    </div>
  </CardDialog>
</template>

<style>
body:has(.login-again) > :not(:has(.login-again), .n-message-container) {
  filter: blur(10px);
}
</style>

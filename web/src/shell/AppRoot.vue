<script setup lang="ts">
import { api } from '@/api'
import { isExpired, timezone, user } from '@/api/login'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import AppFrame from './AppFrame.vue'
import LoginAgain from './LoginAgain.vue'
import LoginForm from './LoginForm.vue'
import SetupForm from './SetupForm.vue'
import ThemeProvider from './ThemeProvider.vue'
import WelcomeFrame from './WelcomeFrame.vue'

const session = useLoad(async () => {
  const answer = await api.get('/session')
  user.value = answer.user ?? undefined
  timezone.value = answer.timezone
  return answer
})
</script>

<template>
  <ThemeProvider>
    <LoadState v-slot="{ data }" :load="session">
      <AppFrame v-if="user" />
      <WelcomeFrame v-else>
        <SetupForm v-if="data.needs_setup" />
        <LoginForm v-else />
      </WelcomeFrame>
    </LoadState>
    <LoginAgain v-if="isExpired" />
  </ThemeProvider>
</template>

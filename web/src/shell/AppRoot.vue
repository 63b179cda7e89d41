<script setup lang="ts">
import { defineAsyncComponent } from 'vue'
import { useRoute } from 'vue-router'
import { api } from '@/api'
import { isExpired, timezone, user } from '@/api/login'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import IdleWatch from '@/signin/IdleWatch.vue'
import { isTravelling } from '@/signin/provider'
import ProviderTrip from '@/signin/ProviderTrip.vue'
import AppFrame from './AppFrame.vue'
import LoginAgain from './LoginAgain.vue'
import LoginForm from './LoginForm.vue'
import { visit } from './session'
import SetupForm from './SetupForm.vue'
import ThemeProvider from './ThemeProvider.vue'
import WelcomeFrame from './WelcomeFrame.vue'

const ResetForm = defineAsyncComponent(() => import('@/signin/ResetForm.vue'))

const route = useRoute()
const session = useLoad(async () => {
  const answer = await api.get('/session')
  user.value = answer.user ?? undefined
  timezone.value = answer.timezone
  return (visit.value = answer)
})
</script>

<template>
  <ThemeProvider>
    <LoadState v-slot="{ data }" :load="session">
      <WelcomeFrame v-if="isTravelling"><ProviderTrip /></WelcomeFrame>
      <WelcomeFrame v-else-if="route.path === '/reset'"><ResetForm /></WelcomeFrame>
      <template v-else-if="user">
        <AppFrame />
        <IdleWatch v-if="!isExpired" />
      </template>
      <WelcomeFrame v-else>
        <SetupForm v-if="data.needs_setup" />
        <LoginForm v-else />
      </WelcomeFrame>
    </LoadState>
    <LoginAgain v-if="isExpired" />
  </ThemeProvider>
</template>

<script setup lang="ts">
import { NAlert, NSpin } from 'naive-ui'
import { describeError } from '@/api/error'
import { useLoad } from '@/common/load'
import { texts } from '@/language'
import { words } from '@/language/words'
import { travel } from './provider'

const t = texts({
  done: ['You are logged in. You can close this window.', '已登录，可以关闭此窗口。'],
  back: ['Back to the login page', '返回登录页'],
})
const [trip, home] = [useLoad(travel), location.pathname]
</script>

<template>
  <div v-if="trip.error" class="stack">
    <NAlert type="error">{{ describeError(trip.error) }}</NAlert>
    <a :href="home">{{ t.back }}</a>
  </div>
  <p v-else-if="trip.data">{{ t.done }}</p>
  <div v-else class="stack" role="status" :aria-label="words.loading"><NSpin size="small" /></div>
</template>

<!-- Tells the server that someone is here, and warns before it ends an unused login. Mount it while the login lasts. -->
<script setup lang="ts">
import { useEventListener, useIntervalFn } from '@vueuse/core'
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { api } from '@/api'
import { isExpired } from '@/api/login'
import type { Schemas } from '@/api/types'
import CardDialog from '@/common/CardDialog.vue'
import { texts } from '@/language'
import { visit } from '@/shell/session'

const t = texts({
  title: ['Are you still there?', '还在吗？'],
  soon: (seconds: number) => [
    `You will be logged out in ${seconds} s. What you have typed will be kept.`,
    `${seconds} 秒后将自动退出登录，已填写的内容不会丢失。`,
  ],
  stay: ['Stay logged in', '保持登录'],
})

/** In seconds. While there is no limit, reports are only for learning that one has been set. */
const LONGEST = { betweenReports: 30, warning: 60 }
const secondsLeft = ref<number>()
let [isActive, isAsking, heardAt] = [false, false, Date.now()]

async function ask(request: () => Promise<Schemas['Visit']>) {
  isAsking = true
  const answer = await request().catch(() => undefined)
  isAsking = false
  if (!answer) return
  ;[visit.value, heardAt] = [answer, Date.now()]
  const { user, idle } = answer
  secondsLeft.value = idle && idle.left_seconds <= warning(idle) ? idle.left_seconds : undefined
  if (!user) isExpired.value = true
}

const warning = (idle: Schemas['IdleTime']) => Math.min(LONGEST.warning, idle.limit_seconds / 2)

function report() {
  isActive = false
  return ask(() => api.post('/auth/activity'))
}

function tick() {
  const [idle, passed] = [visit.value?.idle, (Date.now() - heardAt) / 1000]
  if (isAsking) return
  if (isActive && passed >= Math.min(LONGEST.betweenReports, (idle?.limit_seconds ?? Infinity) / 6)) void report()
  // Another tab may have been used meanwhile, so only the server knows.
  else if (idle && idle.left_seconds - passed <= warning(idle)) void ask(() => api.get('/session'))
}

const SIGNS: (keyof WindowEventMap)[] = ['keydown', 'pointerdown', 'pointermove', 'wheel']
useEventListener(SIGNS, () => (isActive = true), { capture: true, passive: true })
useIntervalFn(tick, 1000)
// Loading the page or logging in is a sign of someone too.
if (visit.value?.idle || !visit.value?.user) void report()
</script>

<template>
  <CardDialog v-if="secondsLeft !== undefined" :title="t.title" :z-index="4900" :width="380" @close="report">
    <div class="stack">
      <p>{{ t.soon(secondsLeft) }}</p>
      <NButton type="primary" @click="report">{{ t.stay }}</NButton>
    </div>
  </CardDialog>
</template>

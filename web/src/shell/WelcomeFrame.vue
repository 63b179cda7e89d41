<script setup lang="ts">
import { watchEffect } from 'vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import LookSwitches from './LookSwitches.vue'

const t = texts({ motto: ['Scheduled tasks that tell the truth', '按时执行，如实记录'] })
watchEffect(() => (document.title = words.product))
</script>

<template>
  <main class="welcome">
    <div class="switches row"><LookSwitches /></div>
    <header>
      <img src="/icon.svg" alt="" width="48" height="48" />
      <h1>{{ words.product }}</h1>
      <p class="muted">{{ t.motto }}</p>
    </header>
    <div class="card"><slot /></div>
  </main>
</template>

<style scoped>
.welcome {
  display: grid;
  grid-template-columns: min(380px, 92vw);
  gap: 22px;
  place-content: center;
  min-height: 100%;
  padding: 24px 0 10vh;
  background: radial-gradient(70% 50% at 50% 0, var(--accent-soft), transparent);
}
.switches {
  position: fixed;
  top: 12px;
  right: 16px;
}
header {
  text-align: center;
}
h1 {
  font-size: 24px;
}
.card {
  padding: 26px;
  border-radius: 12px;
}
</style>

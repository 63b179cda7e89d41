<script setup lang="ts">
import { MessageCircle } from '@lucide/vue'
import { useMediaQuery } from '@vueuse/core'
import { NButton } from 'naive-ui'
import { defineAsyncComponent, ref } from 'vue'
import { texts } from '@/language'

const ChatPanel = defineAsyncComponent(() => import('./ChatPanel.vue'))

const t = texts({ ask: ['Ask Lingshu', '问灵枢'] })
const isOpen = ref(false)
const isNarrow = useMediaQuery('(max-width: 760px)')
</script>

<template>
  <NButton secondary type="primary" size="small" :aria-label="t.ask" :aria-expanded="isOpen" @click="isOpen = !isOpen">
    <template #icon><MessageCircle :size="15" /></template>
    <template v-if="!isNarrow" #default>{{ t.ask }}</template>
  </NButton>
  <ChatPanel v-if="isOpen" @close="isOpen = false" />
</template>

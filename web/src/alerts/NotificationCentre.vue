<script setup lang="ts">
import { Bell, CloudOff, VolumeX } from '@lucide/vue'
import { NPopover } from 'naive-ui'
import { computed, defineAsyncComponent, ref } from 'vue'
import IconButton from '@/common/IconButton.vue'
import { texts } from '@/language'
import { announceNewNotices } from './announce'
import { useBell } from './bell'
import { MOST_UNREAD, useInbox } from './inbox'

const NotificationList = defineAsyncComponent(() => import('./NotificationList.vue'))

const t = texts({
  title: (count: number) =>
    count ? [`Notifications, ${count} unread`, `通知，${count} 条未读`] : ['Notifications', '通知'],
  heldBack: ['Click to allow alert sounds', '点击以允许告警声音'],
  offline: ['Not connected', '连接已断开'],
})

const inbox = useInbox()
const isOpen = ref(false)
const count = computed(() => inbox.data?.unread.length ?? 0)
const isHeldBack = useBell()
announceNewNotices()
</script>

<template>
  <span v-if="inbox.error" class="row small bad" role="status"><CloudOff :size="15" />{{ t.offline }}</span>
  <button v-if="isHeldBack" class="plain row small bad"><VolumeX :size="15" />{{ t.heldBack }}</button>
  <NPopover
    v-model:show="isOpen"
    trigger="click"
    placement="bottom-end"
    :show-arrow="false"
    :to="false"
    style="padding: 0"
  >
    <template #trigger>
      <span class="bell" @keydown.esc="isOpen = false">
        <IconButton :icon="Bell" :label="t.title(count)" :aria-expanded="isOpen" />
        <span v-if="count" class="count" aria-hidden="true">{{ count < MOST_UNREAD ? count : '99+' }}</span>
      </span>
    </template>
    <NotificationList @close="isOpen = false" @keydown.esc="isOpen = false" />
  </NPopover>
</template>

<style scoped>
.bell {
  position: relative;
  display: flex;
}
.count {
  position: absolute;
  top: -3px;
  left: 15px;
  min-width: 15px;
  padding: 0 4px;
  border-radius: 8px;
  background: var(--bad);
  color: var(--surface);
  font-size: 10px;
  font-weight: 600;
  line-height: 15px;
  text-align: center;
  pointer-events: none;
}
</style>

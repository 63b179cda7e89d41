<script setup lang="ts">
import { Download } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { api } from '@/api'
import { useFeedback } from '@/common/feedback'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import { texts } from '@/language'
import LogView from '@/monitor/LogView.vue'
import { downloadFromServer } from '../download'

const t = texts({
  shown: ['The latest lines, refreshed every few seconds.', '显示最近的日志，每隔几秒自动刷新。'],
  download: ['Download the whole log', '下载完整日志'],
})

const { attempt } = useFeedback()
const lines = useLoad(async () => (await api.get('/server/logs')).items, {
  every: 3000,
})
</script>

<template>
  <div class="card stack server-log">
    <LoadState v-slot="{ data }" :load="lines"><LogView class="grow" :lines="data" name="lingshu" /></LoadState>
    <div class="row">
      <span class="grow small muted">{{ t.shown }}</span>
      <NButton size="small" @click="attempt(() => downloadFromServer('/server/logs/download'))">
        <template #icon><Download :size="15" /></template>
        {{ t.download }}
      </NButton>
    </div>
  </div>
</template>

<style scoped>
.server-log {
  flex: 1;
  min-height: 360px;
}
.grow {
  min-height: 0;
}
</style>

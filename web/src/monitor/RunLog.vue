<script setup lang="ts">
import { NSpin } from 'naive-ui'
import type { Run } from '@/api/types'
import { formatCount } from '@/common/format'
import PanelCard from '@/common/PanelCard.vue'
import { isLive } from '@/common/status'
import { texts } from '@/language'
import { words } from '@/language/words'
import type { RunFeed } from './feed'
import LogView from './LogView.vue'
import { fileNameOf } from './wording'

defineProps<{ run: Run; feed: RunFeed; nameOf: (step: string) => string }>()

const t = texts({
  log: ['Log', '日志'],
  dropped: (count: string) => [`The first ${count} lines are not shown.`, `最早的 ${count} 行未显示。`],
})
</script>

<template>
  <PanelCard :title="t.log">
    <template #aside>
      <span v-if="feed.droppedLines" class="small muted">{{ t.dropped(formatCount(feed.droppedLines)) }}</span>
      <span v-if="!isLive(run.status) && !feed.isComplete" class="row small muted"
        ><NSpin :size="12" />{{ words.loading }}</span
      >
    </template>
    <LogView class="log" :lines="feed.lines" :name="fileNameOf(run)" :name-of="nameOf" />
  </PanelCard>
</template>

<style scoped>
.log {
  height: 360px;
}
</style>

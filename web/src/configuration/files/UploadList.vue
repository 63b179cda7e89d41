<script setup lang="ts">
import { X } from '@lucide/vue'
import { NButton, NProgress } from 'naive-ui'
import { describeError } from '@/api/error'
import { formatBytes } from '@/common/format'
import IconButton from '@/common/IconButton.vue'
import PanelCard from '@/common/PanelCard.vue'
import type { Tone } from '@/common/theme'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import { cancel, isUnfinished, type Upload } from './uploads'

defineProps<{ uploads: Upload[] }>()
defineEmits<{ clear: [] }>()

const t = texts({
  title: ['Uploads', '上传记录'],
  clear: ['Clear finished', '清除已结束的'],
  waiting: ['Waiting', '等待中'],
  sending: ['Uploading', '上传中'],
  done: ['Uploaded', '已上传'],
  kept: ['Not replaced', '未替换'],
  cancelled: ['Cancelled', '已取消'],
  failed: ['Failed', '上传失败'],
})

const TONES: Partial<Record<Upload['state'], Tone>> = { sending: 'accent', done: 'good', failed: 'bad' }
</script>

<template>
  <PanelCard :title="t.title">
    <template #aside>
      <NButton size="small" quaternary @click="$emit('clear')">{{ t.clear }}</NButton>
    </template>
    <ul class="plain">
      <li v-for="upload in uploads" :key="upload.id">
        <div class="row">
          <span class="grow clip" :title="upload.path">{{ upload.path }}</span>
          <NProgress v-if="upload.state === 'sending'" :percentage="Math.floor(upload.fraction * 100)" :height="6" />
          <span class="small muted">{{ formatBytes(upload.size) }}</span>
          <ToneTag role="status" :tone="TONES[upload.state] ?? 'idle'">{{ t[upload.state] }}</ToneTag>
          <IconButton v-if="isUnfinished(upload)" :icon="X" :label="words.cancel" @click="cancel(upload)" />
        </div>
        <p v-if="upload.error" class="small bad">{{ describeError(upload.error) }}</p>
      </li>
    </ul>
  </PanelCard>
</template>

<style scoped>
ul {
  max-height: 180px;
  overflow: auto;
}
.row {
  min-height: 28px;
}
.n-progress {
  width: 180px;
}
</style>

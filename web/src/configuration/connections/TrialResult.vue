<script setup lang="ts">
import { describeError } from '@/api/error'
import { formatDuration } from '@/common/format'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import { translate } from '@/language/server'
import type { Trial } from './trial'

defineProps<{ trial: Trial }>()
const t = texts({
  untested: ['Not tested yet', '尚未测试'],
  testing: ['Testing', '测试中'],
  works: ['Connected', '连接成功'],
  fails: ['Connection failed', '连接失败'],
  notMade: ['The test could not be made', '未能进行测试'],
})
</script>

<template>
  <div class="trial-result" role="status">
    <template v-if="trial.verdict">
      <div class="row">
        <ToneTag :tone="trial.verdict.ok ? 'good' : 'bad'">{{ trial.verdict.ok ? t.works : t.fails }}</ToneTag>
        <span class="small muted">{{ formatDuration(trial.verdict.duration_ms) }}</span>
      </div>
      <p class="small muted">{{ translate(trial.verdict.message) }}</p>
    </template>
    <template v-else-if="trial.error">
      <ToneTag tone="warn">{{ t.notMade }}</ToneTag>
      <p class="small muted">{{ describeError(trial.error) }}</p>
    </template>
    <ToneTag v-else :tone="trial.isBusy ? 'accent' : 'idle'">{{ trial.isBusy ? t.testing : t.untested }}</ToneTag>
  </div>
</template>

<style scoped>
.trial-result {
  display: grid;
  gap: 4px;
  align-content: start;
  justify-items: start;
  overflow-wrap: anywhere;
}
p::first-letter {
  text-transform: uppercase;
}
</style>

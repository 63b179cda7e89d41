<script setup lang="ts">
import { describeError } from '@/api/error'
import { formatDuration } from '@/common/format'
import type { Tone } from '@/common/theme'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import { describeFailure } from '@/language/server/failure'
import type { Trial } from './trial'

defineProps<{ trial: Trial }>()
const t = texts({
  untested: ['Not tested yet', '尚未测试'],
  testing: ['Testing', '测试中'],
  connected: ['Connected', '连接成功'],
  reached: ['Reached, but credentials not checked', '可以连通，凭据未验证'],
  bad_credentials: ['Credentials refused', '凭据被拒绝'],
  unknown_model: ['Model not found', '找不到模型'],
  unknown_host_key: ['Host key not confirmed', '主机密钥待确认'],
  changed_host_key: ['Host key changed', '主机密钥已改变'],
  timed_out: ['No answer', '连接超时'],
  failed: ['Connection failed', '连接失败'],
  notMade: ['The test could not be made', '未能进行测试'],
})

const TONES: Record<string, Tone> = { connected: 'good', reached: 'warn', unknown_host_key: 'warn' }
</script>

<template>
  <div class="trial-result" role="status">
    <template v-if="trial.verdict">
      <div class="row">
        <ToneTag :tone="TONES[trial.verdict.code] ?? 'bad'">{{ t[trial.verdict.code] }}</ToneTag>
        <span class="small muted">{{ formatDuration(trial.verdict.duration_ms) }}</span>
      </div>
      <slot
        ><p class="small muted">{{ describeFailure(trial.verdict.message) }}</p></slot
      >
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

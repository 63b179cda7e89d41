<!-- Says that the assistant is working, or why it gave nothing. Otherwise it is empty. -->
<script setup lang="ts">
import { NAlert, NButton, NSpin } from 'naive-ui'
import { describeError } from '@/api/error'
import { texts } from '@/language'
import { words } from '@/language/words'
import type { Asking } from './useAssistant'

defineProps<{ asking: Asking<unknown>; working?: string }>()

const t = texts({
  working: ['The assistant is working…', '配置助手正在处理…'],
  stop: ['Stop', '停止'],
  failed: ['The assistant failed', '配置助手处理失败'],
  timed_out: ['The assistant took too long', '配置助手处理超时'],
  longer: ['Allow it more time', '延长时限'],
  kept: ['Nothing was changed. Try again, or edit by hand.', '没有做任何改动。可以重试，也可以手动编辑。'],
})
</script>

<template>
  <div v-if="asking.phase === 'working'" class="row muted" role="status">
    <NSpin :size="14" />{{ working ?? t.working }}
    <button type="button" class="plain link" @click="asking.drop">{{ t.stop }}</button>
  </div>
  <NAlert v-else-if="asking.phase !== 'idle'" :type="asking.phase === 'failed' ? 'error' : 'warning'">
    <h3>{{ t[asking.phase] }}</h3>
    <p class="small reason">{{ describeError(asking.error) }}</p>
    <div class="row wrap">
      <span class="small grow">{{ t.kept }}</span>
      <RouterLink v-if="asking.phase === 'timed_out'" to="/harness/assistant" target="_blank" class="small">
        {{ t.longer }}
      </RouterLink>
      <NButton size="small" @click="asking.ask">{{ words.retry }}</NButton>
    </div>
  </NAlert>
</template>

<style scoped>
.reason {
  overflow-wrap: anywhere;
}
</style>

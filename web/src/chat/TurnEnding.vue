<!-- How a turn ended, and the way on if it did not succeed. -->
<script setup lang="ts">
import { ScrollText } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, defineAsyncComponent, ref } from 'vue'
import { useRouter } from 'vue-router'
import { api } from '@/api'
import { canEdit } from '@/api/space'
import type { Run, Schemas } from '@/api/types'
import CopyButton from '@/common/CopyButton.vue'
import { useFeedback } from '@/common/feedback'
import { formatCount, formatDuration, formatTime } from '@/common/format'
import IconButton from '@/common/IconButton.vue'
import { useSkills } from '@/common/skills'
import ToneTag from '@/common/ToneTag.vue'
import SentButton from '@/context/SentButton.vue'
import RememberButton from '@/experience/RememberButton.vue'
import { plural, texts } from '@/language'
import { words } from '@/language/words'
import ErrorText from '@/monitor/ErrorText.vue'
import NoModel from './NoModel.vue'
import { summaryOf } from './parts'

const UncertainDialog = defineAsyncComponent(() => import('@/monitor/UncertainDialog.vue'))

const props = defineProps<{ run: Run; canResume: boolean }>()
const emit = defineEmits<{ resumed: [run: Run] }>()

const t = texts({
  stopped: ['Stopped', '已停止'],
  goOn: ['Go on', '继续'],
  decide: ['Decide how to go on', '确认如何继续'],
  doubt: ['A call was cut off, and may or may not have taken effect.', '有调用被打断，无法确定是否已经生效。'],
  degraded: ['A call did not succeed', '有调用未成功'],
  fallback: ['Answered by a fall-back model', '由备用模型回答'],
  forgotten: [
    'The start of this conversation no longer fits in the model’s context, so it did not see that.',
    '对话较早的部分已超出模型的上下文长度，模型没有看到。',
  ],
  tokens: (count: number) => [plural(count, 'token'), `${formatCount(count)} token`],
  run: ['Steps and log', '步骤与日志'],
})

const [router, { attempt }, { titleOf }] = [useRouter(), useFeedback(), useSkills()]
const [isBusy, isDeciding] = [ref(false), ref(false)]
const summary = computed(() => summaryOf(props.run))
const uncertain = computed(() => props.run.steps?.filter((step) => step.uncertain) ?? [])
const isStopped = computed(() => props.run.status === 'cancelled')
const facts = computed(() => {
  const [{ model, tokens }, { duration_ms, resumed }] = [summary.value, props.run]
  return [model, !resumed && duration_ms && formatDuration(duration_ms), tokens && t.tokens(tokens)].filter(Boolean)
})
const nameOf = (id: string) => titleOf(props.run.steps?.find((step) => step.id === id)?.skill)

async function resume(body: Schemas['Decisions']) {
  emit('resumed', await api.post('/runs/{id}/resume', { params: { path: { id: props.run.id } }, body }))
}

async function goOn() {
  if (uncertain.value.length) return void (isDeciding.value = true)
  isBusy.value = true
  await attempt(() => resume({}))
  isBusy.value = false
}
</script>

<template>
  <template v-if="run.error && !isStopped">
    <NoModel v-if="run.error.startsWith('no model is set up')" is-past />
    <ErrorText v-else :error="run.error" role="alert" />
  </template>
  <p v-else-if="uncertain.length" class="small bad">{{ t.doubt }}</p>
  <p v-if="summary.hasForgotten" class="small muted">{{ t.forgotten }}</p>
  <footer class="row wrap small faint">
    <ToneTag v-if="isStopped" tone="idle">{{ t.stopped }}</ToneTag>
    <ToneTag v-else-if="run.status === 'succeeded' && run.degraded" tone="warn">{{ t.degraded }}</ToneTag>
    <ToneTag v-if="summary.hasFallenBack" tone="idle">{{ t.fallback }}</ToneTag>
    <NButton v-if="canEdit && canResume && run.status !== 'succeeded'" size="small" :loading="isBusy" @click="goOn">
      {{ uncertain.length ? t.decide : isStopped ? t.goOn : words.retry }}
    </NButton>
    <span class="row tools">
      <CopyButton v-if="summary.text" :text="summary.text" />
      <SentButton :run="run.id" />
      <RememberButton v-if="canEdit" :run="run.id" />
      <IconButton
        v-if="!$route.path.includes(run.id)"
        :icon="ScrollText"
        :label="t.run"
        @click="router.push(`/runs/${run.id}`)"
      />
    </span>
    <span :title="formatTime(run.created_at)">{{ facts.join(' · ') }}</span>
  </footer>
  <UncertainDialog
    v-if="isDeciding"
    :steps="uncertain"
    :name-of="nameOf"
    :decide="resume"
    @close="isDeciding = false"
  />
</template>

<style scoped>
.tools {
  gap: 0;
}
.tools:first-child {
  margin-left: -6px;
}
.tools > * {
  color: var(--faint);
}
</style>

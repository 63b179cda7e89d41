<!-- One turn of an agent: the message, and then what was said and done. It follows a live run by itself. -->
<script setup lang="ts">
import { AlarmClock } from '@lucide/vue'
import { computed, defineAsyncComponent, watch } from 'vue'
import { describeError } from '@/api/error'
import type { Run } from '@/api/types'
import { formatTime } from '@/common/format'
import { isLive } from '@/common/status'
import AnswerSources from '@/knowledge/AnswerSources.vue'
import { texts } from '@/language'
import GuardWarning from '@/monitor/GuardWarning.vue'
import { describeWait } from '@/monitor/wording'
import CallApproval from './CallApproval.vue'
import CallView from './CallView.vue'
import { useTurn } from './follow'
import { isPaused, isReview, partsOf, type Message } from './parts'
import ReplyView from './ReplyView.vue'
import ReviewView from './ReviewView.vue'
import TurnEnding from './TurnEnding.vue'
import UserMessage from './UserMessage.vue'

const RunApprovals = defineAsyncComponent(() => import('@/monitor/RunApprovals.vue'))

/** Key it by the run's id. With `canResume`, one that did not succeed has a button to go on. */
const props = defineProps<{ run: Run; canResume?: boolean }>()
const emit = defineEmits<{ changed: [run: Run] }>()

const t = texts({
  woken: ['Woken by triage', '由自动跟进唤醒'],
  working: ['Working', '正在处理'],
  queued: ['Waiting for its turn', '排队中'],
})

const turn = useTurn(() => props.run)
const message = computed(() => turn.run.input as Message | null)
const parts = computed(() => partsOf(turn.run, turn.written))
const isAsking = computed(() => turn.run.steps?.some((step) => step.waiting_for === 'approval'))
const pause = computed(() => turn.run.steps?.find(isPaused)?.approval)
const delegated = computed(() => turn.run.steps?.filter(({ status, child }) => child && status === 'waiting') ?? [])
watch(
  () => turn.run,
  (run) => emit('changed', run),
)
</script>

<template>
  <article class="turn" :aria-busy="isLive(turn.run.status)">
    <p v-if="message?.woken" class="row small muted woken" :title="message.text">
      <AlarmClock :size="14" />{{ t.woken }} · {{ formatTime(turn.run.created_at) }}
    </p>
    <UserMessage v-else-if="message" :text="message.text" :attachments="message.attachments" />
    <template v-for="part in parts" :key="part.position">
      <ReviewView v-if="'step' in part && isReview(part.step)" :step="part.step" />
      <CallView v-else-if="'step' in part" :step="part.step" :name="part.name" :values="part.arguments" />
      <ReplyView
        v-else
        :text="part.text"
        :reasoning="part.reasoning"
        :is-writing="part.isWriting"
        :setback="part.setback"
      />
      <GuardWarning v-if="'warning' in part && part.warning" :warning="part.warning" />
    </template>
    <CallApproval v-if="pause" :id="pause" :key="pause" />
    <AnswerSources :output="turn.run.output" />
    <!-- It would repeat the turn's own approvals, so those come first. -->
    <RunApprovals v-if="delegated.length && !isAsking" :run="turn.run" :waiting="delegated" />
    <p v-if="turn.error" class="small bad" role="alert">{{ describeError(turn.error) }}</p>
    <TurnEnding v-else-if="!isLive(turn.run.status)" :run="turn.run" :can-resume="canResume" @resumed="turn.take" />
    <p v-else-if="!isAsking" class="row small muted working" role="status" :aria-label="t.working">
      <i v-for="dot in 3" :key="dot" :style="{ animationDelay: `${dot * 0.16}s` }" />
      <span v-if="turn.run.waiting_for === 'rule'">{{ describeWait(turn.run) }}</span>
      <span v-else-if="turn.run.status === 'queued'">{{ t.queued }}</span>
    </p>
  </article>
</template>

<style scoped>
.turn {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 10px;
}
.woken {
  justify-content: center;
}
.working {
  gap: 4px;
  height: 28px;
}
.working i {
  width: 6px;
  height: 6px;
  border-radius: 50%;
  background: var(--accent);
  opacity: 0.3;
}
.working span {
  margin-left: 6px;
}
@media (prefers-reduced-motion: no-preference) {
  .working i {
    animation: pulse 1.2s infinite;
  }
}
@keyframes pulse {
  30% {
    opacity: 1;
  }
}
</style>

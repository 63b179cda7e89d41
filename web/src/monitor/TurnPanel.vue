<!-- A run that is an agent's turn: how it stands, what was said and done, and its log. -->
<script setup lang="ts">
import { computed, shallowRef } from 'vue'
import AgentName from '@/agents/AgentName.vue'
import type { Run } from '@/api/types'
import TurnView from '@/chat/TurnView.vue'
import LoadState from '@/common/LoadState.vue'
import PanelCard from '@/common/PanelCard.vue'
import { useSkills } from '@/common/skills'
import { isLive } from '@/common/status'
import StatusTag from '@/common/StatusTag.vue'
import SentButton from '@/context/SentButton.vue'
import { texts } from '@/language'
import { useRunFeed } from './feed'
import RunActions from './RunActions.vue'
import RunFacts from './RunFacts.vue'
import RunLog from './RunLog.vue'
import { describeRun } from './wording'

const props = defineProps<{ turn: Run }>()

const t = texts({
  title: ['This run', '本次执行'],
  conversation: ['Open the conversation', '打开对话'],
  course: ['What was said and done', '过程'],
})

const [feed, { titleOf }] = [useRunFeed(props.turn.id), useSkills()]
const input = props.turn.input as { agent: string; conversation?: string }
const nameOf = (id: string) => titleOf(feed.steps.find((step) => step.id === id)?.skill ?? id)
const running = computed(() => feed.steps.filter(({ status }) => status === 'running').map(({ id }) => nameOf(id)))
const shown = shallowRef(props.turn)

function follow(run: Run) {
  const isResumed = !isLive(shown.value.status) && run.seq > shown.value.seq
  shown.value = run
  if (isResumed) void feed.reload()
}
</script>

<template>
  <LoadState v-slot="{ data: run }" :load="feed">
    <section class="card stack summary" :aria-label="t.title">
      <header class="row">
        <StatusTag :status="run.status" :degraded="run.degraded" />
        <h2 class="grow">{{ describeRun(run, running) }}</h2>
      </header>
      <div class="facts row wrap small muted">
        <AgentName :named="input.agent" />
        <RouterLink v-if="input.conversation" :to="`/chat?conversation=${input.conversation}`">{{
          t.conversation
        }}</RouterLink>
        <span class="grow" />
        <RunFacts :run="run" />
        <SentButton v-if="isLive(run.status)" :run="run.id" />
      </div>
      <RunActions v-if="isLive(run.status) || run.parent" :run="run" :feed="feed" :document="{}" :name-of="nameOf" />
    </section>
    <PanelCard :title="t.course"><TurnView :run="turn" :can-resume="!run.parent" @changed="follow" /></PanelCard>
    <RunLog :run="run" :feed="feed" :name-of="nameOf" />
  </LoadState>
</template>

<style scoped>
.summary {
  gap: 10px;
}
h2 {
  font-size: 15px;
}
.facts {
  gap: 0 14px;
}
</style>

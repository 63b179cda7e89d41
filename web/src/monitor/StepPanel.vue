<script setup lang="ts">
import { X } from '@lucide/vue'
import { computed, onMounted, useTemplateRef } from 'vue'
import type { Run, StepDocument } from '@/api/types'
import IconButton from '@/common/IconButton.vue'
import PanelCard from '@/common/PanelCard.vue'
import { isLive } from '@/common/status'
import { texts } from '@/language'
import { words } from '@/language/words'
import type { RunFeed } from './feed'
import LoopItems from './LoopItems.vue'
import StepDetail from './StepDetail.vue'

const props = defineProps<{ run: Run; feed: RunFeed; planned: StepDocument; nameOf: (step: string) => string }>()
const emit = defineEmits<{ close: [] }>()

const t = texts({
  title: (name: string) => [`Step: ${name}`, `步骤：${name}`],
  notYet: ['This step has not begun yet.', '这一步还没有开始。'],
  never: ['The run ended without reaching this step.', '这次执行没有走到这一步。'],
})

const id = computed(() => props.planned.id ?? '')
const step = computed(() => props.feed.steps.find((each) => each.id === id.value))
const loop = computed(() => props.feed.loops.get(id.value))

const panel = useTemplateRef('panel')
onMounted(() => panel.value?.$el.scrollIntoView({ block: 'nearest', behavior: 'smooth' }))
</script>

<template>
  <PanelCard ref="panel" :title="t.title(nameOf(id))">
    <template #aside><IconButton :icon="X" :label="words.close" @click="emit('close')" /></template>
    <StepDetail v-if="step" :run="run.id" :step="step" :name="nameOf(id)">
      <LoopItems v-if="loop" :run="run.id" :loop="loop" :name-of="nameOf" />
    </StepDetail>
    <p v-else class="muted">{{ isLive(run.status) ? t.notYet : t.never }}</p>
  </PanelCard>
</template>

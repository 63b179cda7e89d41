<!-- One run: how it stands, its graph, its steps' data and its log. -->
<script setup lang="ts">
import { watchThrottled } from '@vueuse/core'
import { NSelect } from 'naive-ui'
import { computed, ref, shallowRef, watch, watchEffect } from 'vue'
import { useRouter } from 'vue-router'
import { api } from '@/api'
import type { Task } from '@/api/types'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PanelCard from '@/common/PanelCard.vue'
import { isLive } from '@/common/status'
import StepGraph from '@/graph/StepGraph.vue'
import { texts } from '@/language'
import { useRunFeed } from './feed'
import RunActions from './RunActions.vue'
import RunApprovals from './RunApprovals.vue'
import RunData from './RunData.vue'
import RunLog from './RunLog.vue'
import RunSummary from './RunSummary.vue'
import StepPanel from './StepPanel.vue'
import { fileNameOf, stepNamer } from './wording'

/** `seq` is the run's latest change as a list has seen it, which tells when someone else has resumed it. */
const props = defineProps<{ id: string; task?: Task; seq?: number }>()
const emit = defineEmits<{ changed: []; again: [input: Record<string, unknown>] }>()

const t = texts({
  steps: ['Steps', '步骤'],
  step: ['Step to look at', '要查看的步骤'],
  choose: ['Choose a step to see its data', '选择步骤，查看输入输出'],
})

const router = useRouter()
const feed = useRunFeed(props.id)
const source = useLoad(() => api.get('/runs/{id}/document', { params: { path: { id: props.id } } }), {
  on: () => !feed.error,
})
const selected = ref<string>()

const nameOf = computed(() => stepNamer(source.data ?? {}))
const planned = computed(() => [...(source.data?.steps ?? []), ...(source.data?.on_failure ?? [])])
const options = computed(() => planned.value.map(({ id = '' }) => ({ value: id, label: nameOf.value(id) })))
const graphHeight = computed(() => Math.min(Math.max(68 * (source.data?.steps?.length ?? 0) + 30, 202), 380))
const chosen = computed(() => planned.value.find(({ id }) => id === selected.value))

// The graph counts a loop's items itself, which is too much work for every frame.
const loops = shallowRef(feed.loops)
watchThrottled(
  () => feed.loops,
  (now) => (loops.value = now),
  { throttle: 1000 },
)
const drawn = computed(() => feed.steps.concat(...[...loops.value.values()].map(({ items }) => items.filter(Boolean))))

watch(
  () => feed.data?.status,
  (_, before) => before && emit('changed'),
)
watch(
  () => feed.data && !isLive(feed.data.status) && (props.seq ?? 0) > feed.data.seq,
  (isResumed) => isResumed && feed.reload(),
)
watchEffect(() => {
  if (props.task && feed.data && feed.data.task !== props.task.id) void router.replace(`/runs/${props.id}`)
})
</script>

<template>
  <LoadState v-slot="{ data: run }" :load="feed">
    <LoadState v-slot="{ data: document }" :load="source">
      <RunSummary :run="run" :feed="feed" :document="document" :name-of="nameOf" @select="selected = $event">
        <RunActions
          :run="run"
          :feed="feed"
          :document="document"
          :task="task"
          :name-of="nameOf"
          @again="emit('again', $event)"
        />
      </RunSummary>
      <RunApprovals v-if="isLive(run.status)" :run="run" :waiting="feed.waiting" />
      <PanelCard :title="t.steps">
        <template #aside>
          <NSelect
            :value="selected ?? null"
            class="picker"
            size="small"
            filterable
            clearable
            :options="options"
            :placeholder="t.choose"
            :input-props="{ 'aria-label': t.step }"
            @update:value="selected = $event ?? undefined"
          />
        </template>
        <div class="graph" :style="{ height: `${graphHeight}px` }">
          <StepGraph v-model:selected="selected" :document="document" :steps="drawn" />
        </div>
      </PanelCard>
      <StepPanel
        v-if="chosen"
        :key="chosen.id"
        :run="run"
        :feed="feed"
        :planned="chosen"
        :name-of="nameOf"
        @close="selected = undefined"
      />
      <RunLog :run="run" :feed="feed" :name-of="nameOf" />
      <RunData :run="run" :document="document" :name="fileNameOf(run)" />
    </LoadState>
  </LoadState>
</template>

<style scoped>
.picker {
  width: 250px;
}
.graph {
  overflow: hidden;
  border: 1px solid var(--line);
  border-radius: 6px;
}
</style>

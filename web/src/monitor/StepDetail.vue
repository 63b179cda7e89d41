<!-- A step or a loop's item. What a list or an event left out of it is read here. -->
<script setup lang="ts">
import { FileDown } from '@lucide/vue'
import { computed } from 'vue'
import { api } from '@/api'
import type { Step } from '@/api/types'
import DownloadLink from '@/common/DownloadLink.vue'
import { formatBytes, formatDuration, formatTime } from '@/common/format'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import { useSkills } from '@/common/skills'
import StatusTag from '@/common/StatusTag.vue'
import DataView from '@/data/DataView.vue'
import { plural, texts } from '@/language'
import { fieldsOf } from '@/schema/fields'
import { outputName } from '@/steps/values/names'
import ErrorText from './ErrorText.vue'
import GuardWarning from './GuardWarning.vue'
import { describeWait } from './wording'

const props = defineProps<{ run: string; step: Step; name: string }>()

const t = texts({
  attempts: (count: number) => [plural(count, 'attempt'), `尝试 ${count} 次`],
  began: (time: string) => [`Began ${time}`, `开始于 ${time}`],
  took: (time: string) => [`Took ${time}`, `耗时 ${time}`],
  cpu: (time: string) => [`CPU time ${time}`, `CPU 时间 ${time}`],
  memory: (size: string) => [`Peak memory ${size}`, `内存峰值 ${size}`],
  child: ['Open the sub-task’s run', '查看子任务的执行'],
  turn: ['See what the agent did', '查看智能体的执行过程'],
  uncertain: ['Nobody knows whether its change took place.', '无法确定这一步的写入是否已生效。'],
  skipped: ['Its condition was not met, or someone chose to skip it.', '未满足执行条件，或被手动跳过。'],
  input: ['Input', '输入'],
  output: ['Output', '输出'],
  file: (path: string) => [`Download ${path}`, `下载 ${path}`],
  fileNow: [
    'The file as it is now; a later run may have replaced it.',
    '下载的是文件当前的内容，可能已被之后的执行覆盖。',
  ],
})

const whole = useLoad(
  async () => {
    const { step, run } = props
    if (!step.abridged) return step
    return api.get('/runs/{id}/steps/{position}', { params: { path: { id: run, position: step.position } } })
  },
  // The step itself is not watched, since that would walk through all its data.
  { on: computed(() => [props.step.status, props.step.attempts, props.step.ended_at].join()) },
)

const skills = useSkills()

/** The input's keys are named as in the step's form. */
const sides = computed(() => {
  const { input, output, skill } = whole.data ?? {}
  const labels = new Map(fieldsOf(skills.find(skill)?.schema ?? {}).map(({ key, label }) => [key, label]))
  const labelled = Object.entries(input ?? {}).map(([key, value]) => [labels.get(key) ?? key, value])
  return { output, input: labelled.length ? Object.fromEntries(labelled) : input }
})

const writtenFile = computed(() => {
  const path = (whole.data?.output as { path?: unknown } | null | undefined)?.path
  return whole.data?.skill === 'file.write' && typeof path === 'string' && path
})
</script>

<template>
  <LoadState v-slot="{ data }" :load="whole">
    <div class="facts row wrap small muted">
      <StatusTag :status="data.status" />
      <span v-if="data.attempts">{{ t.attempts(data.attempts) }}</span>
      <span>{{ t.began(formatTime(data.started_at)) }}</span>
      <span v-if="data.duration_ms != null">{{ t.took(formatDuration(data.duration_ms)) }}</span>
      <span v-if="data.cpu_ms != null">{{ t.cpu(formatDuration(data.cpu_ms)) }}</span>
      <span v-if="data.peak_memory_bytes != null">{{ t.memory(formatBytes(data.peak_memory_bytes)) }}</span>
      <RouterLink v-if="data.child" :to="`/runs/${data.child}`">{{
        data.skill === 'agent.run' ? t.turn : t.child
      }}</RouterLink>
    </div>
    <p v-if="data.waiting_for">{{ describeWait(data) }}</p>
    <p v-if="data.status === 'skipped'" class="muted">{{ t.skipped }}</p>
    <GuardWarning v-if="data.warning" :warning="data.warning" />
    <ErrorText v-if="data.error" :error="data.error" :mild="data.status === 'cancelled'">
      <p v-if="step.uncertain" class="bad">{{ t.uncertain }}</p>
    </ErrorText>
    <div v-if="writtenFile" class="row wrap">
      <DownloadLink class="row" path="/files/content" :query="{ path: writtenFile }">
        <FileDown :size="16" />{{ t.file(writtenFile) }}
      </DownloadLink>
      <span class="small muted">{{ t.fileNow }}</span>
    </div>
    <slot />
    <template v-for="(value, side) in sides" :key="side">
      <section v-if="value != null" :aria-label="t[side]">
        <h3>{{ t[side] }}</h3>
        <DataView
          :value="value"
          :name="`${name} ${t[side]}`"
          :max-height="320"
          :label-of="side === 'output' ? (key) => outputName({ skill: data.skill }, key) : undefined"
        />
      </section>
    </template>
  </LoadState>
</template>

<style scoped>
.facts {
  gap: 4px 14px;
}
h3 {
  margin-bottom: 4px;
  font-size: 13px;
}
</style>

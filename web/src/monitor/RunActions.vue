<!-- What can be done with a run now, and what that will do. -->
<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { api } from '@/api'
import { writeJson } from '@/api/json'
import { canEdit } from '@/api/space'
import type { Run, Schemas, Task, TaskDocument } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import { isLive } from '@/common/status'
import { texts } from '@/language'
import type { RunFeed } from './feed'
import { isFailure } from './progress'
import UncertainDialog from './UncertainDialog.vue'

const props = defineProps<{
  run: Run
  feed: RunFeed
  document: TaskDocument
  task?: Task
  nameOf: (step: string) => string
}>()
const emit = defineEmits<{ again: [input: Record<string, unknown>] }>()

const t = texts({
  cancel: ['Cancel the run', '取消执行'],
  cancelTitle: ['Cancel this run?', '取消这次执行？'],
  cancelLoss: [
    'Steps under way stop at once, and what has been done is not undone. You can resume it later.',
    '正在进行的步骤会立即停止，已完成的操作不会撤销。之后仍可继续执行。',
  ],
  cancelNow: ['Stop it now', '立即终止'],
  resume: ['Resume', '继续执行'],
  decide: ['Decide how to go on', '确认如何继续'],
  skip: ['Skip the failed step', '跳过失败的步骤'],
  skipTitle: ['Go on without what failed?', '跳过失败的部分并继续？'],
  skipLoss: [
    'It gives no output, so a later step that needs that will fail. The run is marked as partly done.',
    '被跳过的部分没有输出，依赖它的后续步骤会失败。这次执行将标记为“部分完成”。',
  ],
  skipNow: ['Skip and go on', '跳过并继续'],
  again: ['Run again with the newest version', '用最新版本重新执行'],
  mend: [
    'Fix the cause, then resume. Finished steps are not done again.',
    '排除原因后可继续执行，已完成的步骤不会重做。',
  ],
  goOn: ['Resuming does not do finished steps again.', '继续执行时，已完成的步骤不会重做。'],
  doubt: [
    'A step may or may not have changed another system. Check there first.',
    '有步骤可能已经改动了其他系统，请先到对方系统核实。',
  ],
  version: [
    'Resuming goes on with the version of the task that it began with, but with today’s connections and files.',
    '继续时沿用开始时的任务版本，连接和文件则使用最新的。',
  ],
  edited: [
    'The task has been edited since. To use those changes, run it again from the start.',
    '任务此后已被修改；要让修改生效，请从头重新执行。',
  ],
  child: ['This is a sub-task. Resume its parent run to go on.', '这是子任务，请到上级执行中继续。'],
})

const { attempt, confirm } = useFeedback()
const params = { path: { id: props.run.id } }
const isBusy = ref(false)
const isDeciding = ref(false)

const workOf = ({ steps, on_failure, inputs, timeout, retries }: TaskDocument) =>
  writeJson([steps ?? [], on_failure ?? [], inputs, timeout, retries])
const isEdited = computed(() => props.task && !props.task.draft && workOf(props.task) !== workOf(props.document))
const hasFailedStep = computed(() => props.feed.steps.some(({ status }) => isFailure(status)))

async function act(work: () => Promise<unknown>) {
  isBusy.value = true
  await attempt(work)
  await props.feed.reload()
  isBusy.value = false
}

const resume = (body: Schemas['Decisions']) => api.post('/runs/{id}/resume', { params, body })
const decide = (body: Schemas['Decisions']) => resume(body).then(props.feed.reload)

async function cancel() {
  if (await confirm(t.cancelTitle, t.cancelLoss, t.cancelNow))
    await act(() => api.post('/runs/{id}/cancel', { params }))
}

async function skip() {
  if (await confirm(t.skipTitle, t.skipLoss, t.skipNow)) await act(() => resume({ action: 'skip' }))
}

const again = () =>
  attempt(async () => emit('again', (await api.get('/runs/{id}', { params })).input as Record<string, unknown>))
</script>

<template>
  <div v-if="canEdit && isLive(run.status)">
    <NButton size="small" :loading="isBusy" @click="cancel">{{ t.cancel }}</NButton>
  </div>
  <template v-else-if="canEdit && run.status !== 'succeeded'">
    <p v-if="run.parent" class="muted">{{ t.child }}</p>
    <template v-else>
      <div>
        <p>{{ feed.uncertain.length ? t.doubt : run.status === 'cancelled' ? t.goOn : t.mend }}</p>
        <p class="small muted">{{ t.version }}</p>
        <p v-if="isEdited" class="small edited">{{ t.edited }}</p>
      </div>
      <div class="row wrap">
        <NButton v-if="feed.uncertain.length" type="primary" @click="isDeciding = true">{{ t.decide }}</NButton>
        <template v-else>
          <NButton type="primary" :loading="isBusy" @click="act(() => resume({}))">{{ t.resume }}</NButton>
          <!-- Until every item has been read, an uncertain one could be skipped unseen. -->
          <NButton v-if="hasFailedStep" :disabled="isBusy || !feed.isComplete" @click="skip">{{ t.skip }}</NButton>
        </template>
        <NButton v-if="isEdited" @click="again">{{ t.again }}</NButton>
      </div>
    </template>
  </template>
  <UncertainDialog
    v-if="isDeciding"
    :steps="feed.uncertain"
    :name-of="nameOf"
    :decide="decide"
    @close="isDeciding = false"
  />
</template>

<style scoped>
.edited {
  color: var(--warn);
}
</style>

<script setup lang="ts">
import { NButton, useMessage } from 'naive-ui'
import { computed, ref } from 'vue'
import { api } from '@/api'
import { ApiError, describeError } from '@/api/error'
import { canChange } from '@/api/space'
import type { Schemas, Task } from '@/api/types'
import CardDialog from '@/common/CardDialog.vue'
import { useFeedback } from '@/common/feedback'
import { formatTime } from '@/common/format'
import { usePages } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import { taskStateNames, words } from '@/language/words'
import ChoiceSelect from '@/schema/ChoiceSelect.vue'
import { documentOf } from './document'
import DocumentDiff from './DocumentDiff.vue'
import { useEditor } from './editor'

const props = defineProps<{ task: Task }>()
const emit = defineEmits<{ close: [] }>()

const t = texts({
  title: ['Versions', '历史版本'],
  version: (number: number) => [`Version ${number}`, `第 ${number} 版`],
  newest: ['Current', '当前'],
  against: (number: number) => [`Changes from version ${number} to`, `从第 ${number} 版到`],
  editing: ['What is in the editor', '编辑器中的内容'],
  changes: ['Changes', '改动'],
  rollBack: (number: number) => [`Roll back to version ${number}`, `回滚到第 ${number} 版`],
  confirm: ['Roll back', '回滚'],
  kept: [
    'It is saved as a new version, and the others stay in the history. ',
    '它将保存为一个新版本，其他版本仍会保留。',
  ],
  unsaved: ['It replaces your unsaved changes, which Undo brings back. ', '未保存的修改会被替换，可用“撤销”找回。'],
  stops: ['That version is a draft, so the task will stop.', '该版本是草稿，任务将因此停止。'],
  done: (number: number) => [`Rolled back to version ${number}`, `已回滚到第 ${number} 版`],
  stale: [
    'Someone else has just saved this task, so nothing was rolled back. Look at their version first.',
    '其他人刚刚保存过此任务，因此没有回滚。请先查看对方的版本。',
  ],
})

const { draft } = useEditor()
const { confirm } = useFeedback()
const message = useMessage()
const path = { id: props.task.id }
const versions = usePages((query) => api.get('/tasks/{id}/versions', { params: { path, query } }), {}, 20)

const items = computed(() => versions.data?.items ?? [])
const find = (number?: number) => items.value.find(({ version }) => version === number)
const [picked, against] = [ref<number>(), ref(0)]
const chosen = computed(() => find(picked.value) ?? items.value[draft.isChanged ? 0 : 1] ?? items.value[0])
const after = computed(() => documentOf(find(against.value)?.document ?? draft.document))
const options = computed(() => [
  { value: 0, label: t.editing },
  ...items.value.map(({ version }) => ({ value: version, label: t.version(version) })),
])

let newestKnown = props.task.version

async function rollBack({ version, document }: Schemas['Version']) {
  const stops = document.draft && props.task.state === 'started'
  const warning = [t.kept, draft.isChanged && t.unsaved, stops && t.stops].filter(Boolean).join('')
  if (!(await confirm(t.rollBack(version), warning, t.confirm))) return
  const body = { version: newestKnown }
  const params = { path: { ...path, version } }
  try {
    draft.adopt(await api.post('/tasks/{id}/versions/{version}/restore', { params, body }))
    message.success(t.done(version))
    emit('close')
  } catch (error) {
    message.error(error instanceof ApiError && error.code === 'stale_version' ? t.stale : describeError(error))
    picked.value = version
    await versions.reload()
    newestKnown = items.value[0]?.version ?? newestKnown
  }
}
</script>

<template>
  <CardDialog :title="t.title" :width="1040" @close="emit('close')">
    <div class="versions">
      <div class="list">
        <LoadState :load="versions">
          <button
            v-for="(item, index) in items"
            :key="item.version"
            class="plain"
            :aria-pressed="item === chosen"
            @click="picked = item.version"
          >
            <span class="row">
              <strong class="grow">{{ t.version(item.version) }}</strong>
              <ToneTag v-if="item.document.draft" tone="warn">{{ taskStateNames.draft }}</ToneTag>
              <ToneTag v-if="!index" tone="accent">{{ t.newest }}</ToneTag>
            </span>
            <span class="small muted clip">{{ formatTime(item.created_at) }} · {{ item.saved_by_name }}</span>
          </button>
        </LoadState>
      </div>
      <div v-if="chosen" class="stack">
        <div class="row">
          <span>{{ t.against(chosen.version) }}</span>
          <ChoiceSelect v-model:value="against" :options="options" :label="t.against(chosen.version)" class="against" />
        </div>
        <DocumentDiff class="grow" :before="documentOf(chosen.document)" :after="after" :label="t.changes" />
      </div>
    </div>
    <template #footer>
      <div class="row">
        <span class="grow" />
        <NButton @click="emit('close')">{{ words.close }}</NButton>
        <NButton
          v-if="canChange(task) && chosen"
          type="primary"
          :disabled="chosen === items[0]"
          @click="rollBack(chosen)"
        >
          {{ t.rollBack(chosen.version) }}
        </NButton>
      </div>
    </template>
  </CardDialog>
</template>

<style scoped>
.versions {
  display: grid;
  grid-template: 62vh / 250px minmax(0, 1fr);
  gap: 14px;
}
.list {
  overflow: auto;
}
.list > button,
.list .clip {
  display: block;
  width: 100%;
}
.list > button {
  padding: 7px 10px;
  border-radius: 6px;
  outline-offset: -2px !important;
}
.list > button:is(:hover, [aria-pressed='true']) {
  background: var(--accent-soft);
}
strong {
  font-weight: 500;
}
.against {
  width: 210px;
}
</style>

<!-- The conversation's progress note, above the box for the next message. -->
<script setup lang="ts">
import { ListTodo } from '@lucide/vue'
import { useIntervalFn } from '@vueuse/core'
import { NButton, NCheckbox, NInput } from 'naive-ui'
import { ref } from 'vue'
import { api } from '@/api'
import { ApiError } from '@/api/error'
import FormDialog from '@/common/FormDialog.vue'
import FormField from '@/common/FormField.vue'
import { useLoad } from '@/common/load'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import type { Chat } from './chat'

const { chat } = defineProps<{ chat: Chat }>()

const t = texts({
  title: ['Progress note', '进度记录'],
  help: ['The agent sees this in every prompt, and keeps it up.', '智能体每次都会看到这份记录，并随时更新。'],
  isOpen: ['Work is left, so triage may wake the agent', '尚未完成，自动跟进可以唤醒智能体继续'],
  triage: ['Set up triage', '设置自动跟进'],
  changed: [
    'The agent has changed the note meanwhile, as shown here. Saving again replaces this:',
    '智能体刚刚更新了进度，内容如下。再次保存将覆盖它：',
  ],
  open: ['Open', '未完成'],
  stalled: ['Stalled', '已停滞'],
  done: ['Done', '已结束'],
})
const TONES = { open: 'accent', stalled: 'warn', done: 'good' } as const

const params = () => ({ path: { id: chat.id } })
const endedSteps = () => `${chat.turns.at(-1)?.id} ${chat.turns.at(-1)?.steps?.filter((step) => step.ended_at).length}`
const note = useLoad(() => api.get('/conversations/{id}/progress', { params: params() }), { on: endedSteps })
const settings = useLoad(() => api.get('/harness/progress'))
// Triage begins turns that this page did not.
useIntervalFn(() => note.data?.state === 'open' && void chat.refresh(), 10_000)

const draft = ref<{ text: string; open: boolean; revision: number }>()
const isOvertaken = ref(false)

function edit() {
  const { text, state, revision } = note.data!
  draft.value = { text, open: state !== 'done' || !text, revision }
  isOvertaken.value = false
}

async function save() {
  try {
    note.data = await api.put('/conversations/{id}/progress', { params: params(), body: draft.value! })
  } catch (error) {
    if (error instanceof ApiError && error.code === 'conflict') {
      await note.reload()
      draft.value!.revision = note.data!.revision
      isOvertaken.value = true
    }
    throw error
  }
}
</script>

<template>
  <button
    v-if="note.data && settings.data?.enabled"
    class="plain row small muted note"
    :class="{ filled: note.data.text }"
    @click="edit"
  >
    <ListTodo :size="14" />
    <span class="name">{{ t.title }}</span>
    <template v-if="note.data.text">
      <span class="grow clip">{{ note.data.text }}</span>
      <ToneTag :tone="TONES[note.data.state]">{{ t[note.data.state] }}</ToneTag>
    </template>
  </button>
  <FormDialog v-if="draft" :title="t.title" :width="620" :send="save" @close="draft = undefined">
    <FormField field="text" :help="t.help">
      <NInput
        v-model:value="draft.text"
        type="textarea"
        placeholder=""
        :autosize="{ minRows: 6, maxRows: 18 }"
        :input-props="{ 'aria-label': t.title }"
      />
    </FormField>
    <NCheckbox v-model:checked="draft.open">{{ t.isOpen }}</NCheckbox>
    <p v-if="isOvertaken" class="small newer">{{ t.changed }}<br />{{ note.data?.text }}</p>
    <template #aside>
      <NButton text type="primary" tag="a" href="#/harness/progress" target="_blank">{{ t.triage }}</NButton>
    </template>
  </FormDialog>
</template>

<style scoped>
.note {
  align-self: start;
  gap: 6px;
  padding: 0 10px;
  text-align: left;
}
.note:hover {
  color: var(--accent);
}
.filled {
  align-self: stretch;
  padding: 5px 10px;
  border: 1px solid var(--line);
  border-radius: 10px;
}
.name,
svg {
  flex: none;
}
.newer {
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
</style>

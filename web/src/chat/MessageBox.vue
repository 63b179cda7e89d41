<!-- Where a message is written. It stays here until the server has it. -->
<script setup lang="ts">
import { ArrowUp, Paperclip, Square, X } from '@lucide/vue'
import { useFileDialog, useTextareaAutosize } from '@vueuse/core'
import { NButton } from 'naive-ui'
import { computed, onMounted, ref, shallowRef, useTemplateRef } from 'vue'
import { describeError } from '@/api/error'
import { refusal } from '@/api/refusal'
import IconButton from '@/common/IconButton.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import AttachmentChip from './AttachmentChip.vue'
import { MOST_ATTACHMENTS, useAttaching } from './attachments'
import { useDraft, type Draft } from './kept'

const props = defineProps<{
  conversation: string
  send: (message: Draft) => Promise<unknown>
  /** Given while the agent is answering. */
  stop?: () => Promise<unknown>
}>()

const t = texts({
  message: ['Message', '消息'],
  hint: ['Write a message. Shift + Enter starts a new line.', '输入消息，Shift + Enter 换行'],
  attach: ['Attach files', '添加附件'],
  send: ['Send', '发送'],
  stop: ['Stop', '停止'],
  tooMany: [`A message takes at most ${MOST_ATTACHMENTS} files`, `一条消息最多 ${MOST_ATTACHMENTS} 个附件`],
})

const draft = useDraft(() => props.conversation)
const text = computed({ get: () => draft.value.text, set: (text) => (draft.value = { ...draft.value, text }) })
const paths = computed({
  get: () => draft.value.attachments,
  set: (attachments) => (draft.value = { ...draft.value, attachments }),
})
const box = useTemplateRef('box')
const [isSending, error] = [ref(false), shallowRef<unknown>()]
const { pending, attach } = useAttaching((path) => (paths.value = [...paths.value, path]))
const isReady = computed(() => !!(text.value.trim() || paths.value.length) && !pending.value.length && !isSending.value)
const picker = useFileDialog({ reset: true })
picker.onChange((files) => files?.length && add([...files]))
// The holder keeps its height while the text is measured, or the messages above would be scrolled up.
useTextareaAutosize({ element: box, input: text, styleTarget: computed(() => box.value?.parentElement ?? undefined) })
onMounted(() => box.value?.focus())

async function showingFailure(work: () => Promise<unknown>) {
  error.value = undefined
  box.value?.focus()
  await work().catch((cause: unknown) => (error.value = cause))
}

const add = (files: File[]) =>
  showingFailure(async () => {
    if (paths.value.length + pending.value.length + files.length > MOST_ATTACHMENTS)
      throw refusal({ field: 'attachments', message: t.tooMany })
    await Promise.all(files.map(attach))
  })

const remove = (path: string) => (paths.value = paths.value.filter((other) => other !== path))

async function submit() {
  if (!isReady.value || props.stop) return
  const sent = draft.value
  isSending.value = true
  await showingFailure(async () => {
    await props.send(sent)
    // More may have been typed meanwhile.
    text.value = text.value.startsWith(sent.text) ? text.value.slice(sent.text.length) : text.value
    sent.attachments.forEach(remove)
  })
  isSending.value = false
}

function onEnter(event: KeyboardEvent) {
  // This Enter picks an input method's candidate. Safari has by now ended the composition, but gives that key code.
  if (event.isComposing || event.keyCode === 229 || event.shiftKey) return
  event.preventDefault()
  if (event.ctrlKey) document.execCommand('insertText', false, '\n')
  else void submit()
}

/** Word and Excel put a picture of what was copied beside its text. */
function onPaste(event: ClipboardEvent) {
  const { files, types } = event.clipboardData!
  if (!files.length || (types.includes('text/plain') && types.includes('text/html'))) return
  event.preventDefault()
  void add([...files])
}

defineExpose({ add, fill: (example: string) => ((text.value = example), box.value?.focus()) })
</script>

<template>
  <p v-if="error" class="small bad failure" role="alert">{{ describeError(error) }}</p>
  <form class="message-box" @submit.prevent="submit">
    <ul v-if="paths.length || pending.length" class="plain row wrap">
      <AttachmentChip v-for="path in paths" :key="path" :path="path">
        <button type="button" class="plain row muted" :aria-label="words.remove" @click="remove(path)">
          <X :size="14" />
        </button>
      </AttachmentChip>
      <AttachmentChip v-for="file in pending" :key="file.id" :path="file.name" is-absent>
        <span class="small muted">{{ Math.floor(file.fraction * 100) }}%</span>
        <button type="button" class="plain row muted" :aria-label="words.cancel" @click="file.stop.abort()">
          <X :size="14" />
        </button>
      </AttachmentChip>
    </ul>
    <div class="holder">
      <textarea
        ref="box"
        v-model="text"
        class="plain"
        rows="1"
        :aria-label="t.message"
        :placeholder="t.hint"
        @keydown.enter="onEnter"
        @paste="onPaste"
      />
    </div>
    <div class="row bar">
      <div class="row wrap grow">
        <IconButton :icon="Paperclip" :label="t.attach" class="muted" @click="picker.open()" />
        <slot />
      </div>
      <NButton
        v-if="stop"
        circle
        secondary
        type="primary"
        :aria-label="t.stop"
        :title="t.stop"
        @click="showingFailure(stop)"
      >
        <Square :size="12" fill="currentColor" />
      </NButton>
      <NButton
        v-else
        circle
        type="primary"
        attr-type="submit"
        :disabled="!isReady"
        :aria-label="t.send"
        :title="t.send"
      >
        <ArrowUp :size="17" />
      </NButton>
    </div>
  </form>
</template>

<style scoped>
.failure {
  padding: 0 14px;
}
.message-box {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  padding: 8px;
  border: 1px solid var(--line);
  border-radius: 16px;
  background: var(--surface);
  box-shadow: 0 2px 12px #0000000d;
}
.message-box:focus-within {
  border-color: var(--accent);
}
ul {
  max-height: 96px;
  margin: 2px 2px 4px;
  overflow: auto;
}
.holder {
  min-height: 44px;
  max-height: min(240px, 30vh);
}
textarea {
  display: block;
  width: 100%;
  height: 100%;
  padding: 6px 8px;
  outline: none;
  font-size: 14.5px;
  resize: none;
}
textarea::placeholder {
  color: var(--faint);
}
.bar {
  align-items: flex-end;
}
.bar > .row {
  gap: 0;
  margin-bottom: 2px;
}
</style>

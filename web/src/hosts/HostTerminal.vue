<script setup lang="ts">
import { SquareTerminal } from '@lucide/vue'
import { useResizeObserver } from '@vueuse/core'
import { NButton } from 'naive-ui'
import { nextTick, onScopeDispose, ref, shallowRef, useTemplateRef } from 'vue'
import { describeError } from '@/api/error'
import { texts, type Pair } from '@/language'
import type { Screen } from './screen'
import { openShell, type Ending, type Shell } from './shell'

const props = defineProps<{ host: string }>()

const t = texts({
  terminal: ['Terminal', '终端'],
  open: ['Open a terminal', '打开终端'],
  close: ['Close the terminal', '关闭终端'],
  hint: [
    'What you type runs at once, with no approval. Opening a terminal is recorded in the audit trail.',
    '在终端输入的命令会立即执行，不经过审批。打开终端会记入审计日志。',
  ],
})
const endings = texts({
  exited: ['You have logged out.', '已退出登录。'],
  closed: ['The terminal is closed.', '终端已关闭。'],
  idle: ['Closed after 30 minutes with nothing typed.', '30 分钟没有输入，终端已关闭。'],
  revoked: ['Closed, because the connection or your access to it changed.', '连接设置或访问权限已变更，终端已关闭。'],
  disconnected: ['The connection was lost.', '连接已断开。'],
} satisfies Record<Ending, Pair>)

const element = useTemplateRef('element')
const shell = shallowRef<Shell>()
const [isShown, isOpening] = [ref(false), ref(false)]
const [ending, error] = [ref<Ending>(), shallowRef<unknown>()]
let screen: Screen | undefined
let isGone = false

async function show(): Promise<Screen> {
  const { createScreen } = await import('./screen')
  isShown.value = true
  await nextTick()
  const made = createScreen(element.value!)
  made.terminal.onData((text) => shell.value?.type(text))
  made.terminal.onResize(({ cols, rows }) => shell.value?.resize({ columns: cols, rows }))
  return made
}

function end(reason: Ending) {
  shell.value = undefined
  ending.value = reason
}

async function open() {
  isOpening.value = true
  ending.value = error.value = undefined
  try {
    const { terminal } = (screen ??= await show())
    terminal.reset()
    const size = { columns: terminal.cols, rows: terminal.rows }
    shell.value = await openShell(props.host, size, { output: (text) => terminal.write(text), end })
    if (isGone) shell.value.close()
    else terminal.focus()
  } catch (cause) {
    error.value = cause
  }
  isOpening.value = false
}

useResizeObserver(element, () => screen?.fit())
onScopeDispose(() => {
  isGone = true
  shell.value?.close()
  screen?.terminal.dispose()
})
</script>

<template>
  <div class="terminal-pane" role="group" :aria-label="t.terminal">
    <div v-if="isShown" class="frame" :class="{ ended: !shell }"><div ref="element" class="screen" /></div>
    <div class="row">
      <NButton v-if="shell" size="small" @click="shell.close">{{ t.close }}</NButton>
      <NButton v-else size="small" secondary type="primary" :loading="isOpening" @click="open">
        <template #icon><SquareTerminal :size="15" /></template>
        {{ t.open }}
      </NButton>
      <span v-if="error" class="small bad grow" role="alert">{{ describeError(error) }}</span>
      <span v-else class="small muted grow" role="status">{{ ending ? endings[ending] : t.hint }}</span>
    </div>
  </div>
</template>

<style scoped>
.terminal-pane {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 10px;
}
.frame {
  height: max(260px, 42vh);
  min-height: 120px;
  padding: 8px 4px 8px 10px;
  overflow: hidden;
  border-radius: 6px;
  background: #12151c;
  resize: vertical;
}
.screen {
  height: 100%;
  color: #e2e6ee;
  font-family: var(--mono);
}
.screen :deep(.xterm-viewport) {
  background: none;
}
.ended .screen {
  opacity: 0.6;
}
</style>

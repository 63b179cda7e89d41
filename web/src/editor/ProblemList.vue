<!-- How many problems there are, and a list that leads to each. -->
<script setup lang="ts">
import { CircleAlert, CircleCheck, TriangleAlert } from '@lucide/vue'
import { NButton, NPopover } from 'naive-ui'
import { computed, ref, useTemplateRef, watch } from 'vue'
import { describeProblem } from '@/api/error'
import { titleOf } from '@/graph/describe'
import { plural, texts } from '@/language'
import { useEditor } from './editor'
import type { Finding } from './findings'

const t = texts({
  none: ['No problems', '没有问题'],
  bad: (count: number) => [plural(count, 'problem'), `${count} 个问题`],
  warn: (count: number) => [plural(count, 'warning'), `${count} 条提醒`],
  list: ['Problems', '问题列表'],
  task: ['Task', '任务'],
})
const ICONS = { bad: CircleAlert, warn: TriangleAlert }

const editor = useEditor()
const isOpen = ref(false)
const [button, list] = [useTemplateRef('button'), useTemplateRef('list')]
watch(list, (list) => list?.querySelector('button')?.focus({ preventScroll: true }))

const worst = computed(() => editor.findings[0]?.tone)
const count = computed(() => editor.findings.filter(({ tone }) => tone === worst.value).length)

function placeOf({ key }: Finding): string {
  const node = editor.graph?.get(key)
  return node?.step ? titleOf(node) : t.task
}

function close() {
  isOpen.value = false
  button.value?.querySelector('button')?.focus()
}

function jump({ field, key }: Finding) {
  close()
  editor.show(field, key)
}
</script>

<template>
  <NPopover v-if="worst" v-model:show="isOpen" trigger="click" placement="bottom-end" style="padding: 4px">
    <template #trigger>
      <span ref="button" class="row">
        <NButton size="small" quaternary :type="worst === 'bad' ? 'error' : 'warning'" :aria-expanded="isOpen">
          <template #icon><component :is="ICONS[worst]" :size="16" /></template>
          {{ t[worst](count) }}
        </NButton>
      </span>
    </template>
    <ul ref="list" class="plain" :aria-label="t.list" @keydown.esc="close">
      <li v-for="(finding, index) in editor.findings" :key="index">
        <button class="plain row" @click="jump(finding)">
          <component :is="ICONS[finding.tone]" :size="15" :style="{ color: `var(--${finding.tone})` }" />
          <span class="grow">
            <strong class="clip">{{ placeOf(finding) }}</strong>
            <span class="small muted">{{ describeProblem(finding) }}</span>
          </span>
        </button>
      </li>
    </ul>
  </NPopover>
  <span v-else-if="editor.draft.task || editor.draft.isChanged" class="row small muted fine">
    <CircleCheck :size="15" />{{ t.none }}
  </span>
</template>

<style scoped>
ul {
  width: 380px;
  max-height: 60vh;
  overflow: auto;
}
li button {
  width: 100%;
  padding: 6px 10px;
  border-radius: 6px;
  outline-offset: -2px !important;
  overflow-wrap: anywhere;
}
li button:hover {
  background: var(--accent-soft);
}
.grow > * {
  display: block;
}
strong {
  font-weight: 500;
}
.fine {
  gap: 4px;
  padding: 0 8px;
  white-space: nowrap;
}
</style>

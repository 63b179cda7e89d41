<script setup lang="ts">
import { Pencil, Trash2 } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { api } from '@/api'
import { canEdit } from '@/api/space'
import { useFeedback } from '@/common/feedback'
import IconButton from '@/common/IconButton.vue'
import { say, texts, type Pair } from '@/language'
import { words } from '@/language/words'
import { kindNames, memoryWords, useWhose, type MemoryItem } from './memory'

const props = defineProps<{ id: string; items: MemoryItem[]; isFound: boolean }>()
const emit = defineEmits<{ edit: [MemoryItem]; changed: [] }>()

const t = texts({
  forgetOne: ['Forget this?', '忘记这一条？'],
  withSources: [
    'The part of the earlier version that it was made from goes with it.',
    '“整理前的版本”中与它同一批整理的内容也会一并删除。',
  ],
  forgetDay: ['Forget this day', '忘记这一天'],
  forgetDayTitle: (day: string) => [`Forget the notes of ${day}?`, `忘记 ${day} 的记录？`],
})
const ORIGINS: Record<string, Pair> = {
  person: ['Added by you', '你添加的'],
  agent: ['Remembered by the agent', '智能体记下的'],
  conversation: ['From a conversation', '来自对话'],
  task: ['From a task', '来自任务'],
  condensed: ['Condensed', '整理而成'],
}

const whose = useWhose().value
const { attempt, confirm } = useFeedback()

function beginsDay({ kind, day }: MemoryItem, index: number): boolean {
  return kind === 'note' && !props.isFound && day !== props.items[index - 1]?.day
}

function about({ kind, day, origin }: MemoryItem): string {
  const parts = [props.isFound && kindNames[kind], (props.isFound || kind !== 'note') && day, ORIGINS[origin]]
  return parts.flatMap((part) => (!part ? [] : typeof part === 'string' ? part : say(part))).join(' · ')
}

async function forget(title: string, loss: string, send: () => Promise<unknown>) {
  if (!(await confirm(title, `${loss}\n\n${memoryWords.reach}`.trim(), memoryWords.forget))) return
  await attempt(send, memoryWords.forgotten)
  emit('changed')
}

function forgetItem({ id: item, text, kind, origin }: MemoryItem) {
  const loss = [text.slice(0, 200), ...(kind === 'fact' && origin === 'condensed' ? [t.withSources] : [])]
  return forget(t.forgetOne, loss.join('\n\n'), () =>
    api.delete('/agents/{id}/memory/items/{item}', { params: { path: { id: props.id, item }, query: whose } }),
  )
}

function forgetDay(day: string) {
  return forget(t.forgetDayTitle(day), '', () =>
    api.delete('/agents/{id}/memory/days/{day}', { params: { path: { id: props.id, day }, query: whose } }),
  )
}
</script>

<template>
  <div>
    <template v-for="(item, index) in items" :key="item.id">
      <header v-if="beginsDay(item, index)" class="row">
        <h3 class="grow">{{ item.day }}</h3>
        <NButton v-if="canEdit" size="small" quaternary @click="forgetDay(item.day)">{{ t.forgetDay }}</NButton>
      </header>
      <article class="row">
        <div class="grow">
          <p class="text">{{ item.text }}</p>
          <p class="small muted">{{ about(item) }}</p>
        </div>
        <IconButton
          v-if="canEdit && item.kind !== 'earlier'"
          :icon="Pencil"
          :label="words.edit"
          @click="emit('edit', item)"
        />
        <IconButton v-if="canEdit" :icon="Trash2" :label="memoryWords.forget" @click="forgetItem(item)" />
      </article>
    </template>
  </div>
</template>

<style scoped>
article {
  gap: 2px;
  align-items: start;
  padding: 10px 0;
}
article:not(:first-child) {
  border-top: 1px solid var(--line);
}
header {
  padding: 8px 0 4px;
}
.text {
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
</style>

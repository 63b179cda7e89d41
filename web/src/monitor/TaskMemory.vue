<!-- What a task remembers for its next run. A task that remembers nothing shows nothing. -->
<script setup lang="ts">
import { RotateCcw } from '@lucide/vue'
import { api } from '@/api'
import { writeJson } from '@/api/json'
import { useFeedback } from '@/common/feedback'
import { formatTime } from '@/common/format'
import IconButton from '@/common/IconButton.vue'
import { useLoad } from '@/common/load'
import PanelCard from '@/common/PanelCard.vue'
import { texts } from '@/language'

/** It is read again whenever `revision` changes. */
const props = defineProps<{ task: string; revision?: string; canReset: boolean }>()

const t = texts({
  title: ['Remembered for the next run', '为下次执行记住的值'],
  initial: ['Its value for the first run', '首次运行时的值'],
  empty: ['(empty)', '（空）'],
  reset: ['Reset', '重置'],
  ask: (name: string) => [`Reset “${name}”?`, `重置“${name}”？`],
  effect: [
    'The next run starts from the beginning, and may handle old items again.',
    '下次执行将从头开始，可能会再次处理以前的内容。',
  ],
})

const { attempt, confirm } = useFeedback()
const path = { id: props.task }
const state = useLoad(() => api.get('/tasks/{id}/state', { params: { path } }), { on: () => props.revision })

const show = (value: unknown) => (value == null ? t.empty : typeof value === 'string' ? value : writeJson(value))

async function reset(name: string) {
  if (!(await confirm(t.ask(name), t.effect, t.reset))) return
  await attempt(() => api.delete('/tasks/{id}/state', { params: { path, query: { name } } }))
  await state.reload()
}
</script>

<template>
  <PanelCard v-if="state.data?.items.length" :title="t.title">
    <div v-for="{ name, value, run, updated_at } in state.data.items" :key="name" class="row">
      <div class="grow">
        <p class="small muted clip">
          {{ name }} ·
          <RouterLink v-if="run && updated_at" :to="{ query: { run } }">{{ formatTime(updated_at) }}</RouterLink>
          <template v-else>{{ t.initial }}</template>
        </p>
        <p class="mono clip" :title="show(value)">{{ show(value) }}</p>
      </div>
      <IconButton v-if="run && canReset" :icon="RotateCcw" :label="t.reset" @click="reset(name)" />
    </div>
  </PanelCard>
</template>

<!-- A task's triggers in the user's language, on one line. -->
<script setup lang="ts">
import { computed } from 'vue'
import { api } from '@/api'
import { writeJson } from '@/api/json'
import { timezone } from '@/api/login'
import type { Task } from '@/api/types'
import { useLoad } from '@/common/load'
import { language, say, texts } from '@/language'
import { entriesOf } from './entries'
import { describeWatch } from './events'
import { savedReading, type Trigger } from './schedule/readings'

const props = defineProps<{ task: Task }>()

const t = texts({
  byHand: ['By hand only', '仅手动执行'],
  webhook: ['When its webhook is called', 'Webhook 调用时'],
  succeeded: (name: string) => [`After “${name}” succeeds`, `“${name}”成功后`],
  failed: (name: string) => [`After “${name}” fails`, `“${name}”失败后`],
  any: (name: string) => [`After “${name}” ends`, `“${name}”结束后`],
  afterUnknown: ['After another task', '另一任务结束后'],
  unset: ['No time set yet', '尚未设置时间'],
  separator: ['; ', '；'],
})

async function describe(trigger: Trigger): Promise<string> {
  if (trigger.webhook) return t.webhook
  const watch = describeWatch(trigger)
  if (watch) return watch
  if (trigger.after != null) {
    const params = { path: { id: trigger.after } }
    const other = trigger.after ? await api.get('/tasks/{id}', { params }).catch(() => undefined) : undefined
    return other?.name ? t[trigger.outcome ?? 'succeeded'](other.name) : t.afterUnknown
  }
  const saved = savedReading(props.task, trigger)
  if (!saved) return trigger.schedule || t.unset
  const text = say(saved.summary)
  return saved.timezone === timezone.value || text.includes(saved.timezone) ? text : `${text} (${saved.timezone})`
}

const summary = useLoad(
  async () => (await Promise.all(entriesOf(props.task.triggers).map(describe))).join(t.separator) || t.byHand,
  {
    on: computed(() =>
      writeJson([language.value, props.task.triggers, props.task.schedules.map(({ summary }) => summary)]),
    ),
  },
)
</script>

<template>
  <span class="clip" :title="summary.data">{{ summary.data ?? '…' }}</span>
</template>

<script setup lang="ts">
import { computed, shallowRef } from 'vue'
import { api } from '@/api'
import type { Run, Task } from '@/api/types'
import FormDialog from '@/common/FormDialog.vue'
import { texts } from '@/language'
import { fileWatches } from '@/tasks/arrivals'
import { askedInputs, exampleEvents } from '@/tasks/events'
import InputFields from './InputFields.vue'

/** `input` is an earlier run's, to begin with in place of the defaults. */
const props = defineProps<{ task: Task; input?: Record<string, unknown> }>()
const emit = defineEmits<{ started: [run: Run]; close: [] }>()

const t = texts({
  title: (name: string) => [`Run “${name}” now`, `立即执行“${name}”`],
  run: ['Run', '执行'],
  once: ['It runs once, for real. Its schedule is not affected.', '将真实执行一次，不影响定时计划。'],
})

const inputs = computed(() => askedInputs(props.task))
const given: Record<string, unknown> = { ...exampleEvents(props.task), ...props.input }
const values = shallowRef<Record<string, unknown>>(
  Object.keys(props.task.inputs ?? {}).length
    ? Object.fromEntries(Object.entries(inputs.value).map(([name, input]) => [name, given[name] ?? input.default]))
    : given,
)

async function start() {
  const [params, body] = [{ path: { id: props.task.id } }, { input: values.value }]
  emit('started', await api.post('/tasks/{id}/runs', { params, body }))
}
</script>

<template>
  <FormDialog :title="t.title(task.name ?? '')" :action="t.run" :send="start" @close="emit('close')">
    <p class="muted">{{ t.once }}</p>
    <InputFields v-model="values" :inputs="inputs" :watches="fileWatches(task)" />
  </FormDialog>
</template>

<script setup lang="ts">
import { NAlert, NButton, NRadio, NRadioGroup } from 'naive-ui'
import { computed, reactive } from 'vue'
import { refusal } from '@/api/refusal'
import type { Schemas, Step } from '@/api/types'
import FormDialog from '@/common/FormDialog.vue'
import FormField from '@/common/FormField.vue'
import { texts } from '@/language'
import { excerpt } from '@/language/server/failure'

type Action = Schemas['ResumeAction']

const props = defineProps<{
  steps: Step[]
  nameOf: (step: string) => string
  decide: (decisions: Schemas['Decisions']) => Promise<unknown>
}>()
const emit = defineEmits<{ close: [] }>()

const t = texts({
  title: ['Did it take place?', '这些操作是否已经生效？'],
  why: [
    'These steps were cut off while changing another system, so nobody knows whether the change was made. Doing one again could send or save something twice. Look in that system, then choose.',
    '以下步骤在向其他系统写入时被打断，无法确定是否已生效，直接重做可能造成重复发送或重复写入。请先到对方系统核实，再做选择。',
  ],
  retry: ['It did not take place: do it again', '没有生效：重做这一步'],
  skip: ['It took place, or is not needed: go on without it', '已经生效或不再需要：跳过并继续'],
  fail: ['Leave it, and mark the run as failed', '不再处理：将这次执行记为失败'],
  child: ['The choice covers every such step inside this sub-task.', '此选择适用于该子任务内所有结果不明的步骤。'],
  failsAll: ['The whole run is marked as failed, and no step is done again.', '整次执行将记为失败，不会重做任何步骤。'],
  same: ['Same as the first for all', '全部同第一项'],
  confirm: ['Confirm', '确认'],
  undecided: ['Choose for every step first.', '请先为每个步骤做出选择。'],
})
const ACTIONS: Action[] = ['retry', 'skip', 'fail']

const choices = reactive(new Map<string, Action>())
const givesUp = computed(() => [...choices.values()].includes('fail'))
const first = computed(() => choices.get(props.steps[0]?.id ?? ''))

async function send() {
  if (!givesUp.value && choices.size < props.steps.length) throw refusal({ field: 'steps', message: t.undecided })
  await props.decide(givesUp.value ? { action: 'fail' } : { steps: Object.fromEntries(choices) })
}
</script>

<template>
  <FormDialog :title="t.title" :action="t.confirm" :width="580" :send="send" @close="emit('close')">
    <p class="muted">{{ t.why }}</p>
    <FormField
      v-for="step in steps"
      :key="step.id"
      class="card"
      :label="nameOf(step.id)"
      :help="step.child ? t.child : undefined"
    >
      <p v-if="step.error" class="small muted cause">{{ excerpt(step.error) }}</p>
      <NRadioGroup :value="choices.get(step.id) ?? null" :name="step.id" @update:value="choices.set(step.id, $event)">
        <div class="choices"><NRadio v-for="action in ACTIONS" :key="action" :value="action" :label="t[action]" /></div>
      </NRadioGroup>
    </FormField>
    <NAlert v-if="givesUp" type="warning">{{ t.failsAll }}</NAlert>
    <template v-if="steps.length > 1" #aside>
      <NButton :disabled="!first" @click="steps.forEach(({ id }) => choices.set(id, first!))">{{ t.same }}</NButton>
    </template>
  </FormDialog>
</template>

<style scoped>
.cause {
  overflow-wrap: anywhere;
}
.choices {
  display: grid;
  gap: 4px;
}
</style>

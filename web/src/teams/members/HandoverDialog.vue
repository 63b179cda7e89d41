<script setup lang="ts">
import { computed, ref } from 'vue'
import { api, apiIn, everything } from '@/api'
import { refusal } from '@/api/refusal'
import { useFeedback } from '@/common/feedback'
import FormDialog from '@/common/FormDialog.vue'
import FormField from '@/common/FormField.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import { plural, texts } from '@/language'
import ChoiceSelect from '@/schema/ChoiceSelect.vue'
import { teamWords, type Member, type Team } from '../teams'
import SuccessorField from './SuccessorField.vue'

const props = defineProps<{ title: string; team: Team; members: Member[] }>()
const emit = defineEmits<{ done: [] }>()

const t = texts({
  from: ['Whose tasks', '移交谁的任务'],
  to: ['Who takes them', '接手人'],
  toHelp: [
    'An editor or admin. Only an admin can take critical tasks.',
    '须为编辑者或管理员；关键任务只能由管理员接手。',
  ],
  choose: ['Choose someone.', '请选择。'],
  holder: (name: string, count: number) => [`${name} · ${plural(count, 'task')}`, `${name} · ${count} 个任务`],
  former: (who: string) => [`${who} (has left)`, `${who}（已离开）`],
  ownerOf: (task: string) => [`The owner of “${task}”`, `“${task}”的负责人`],
  done: (count: number) => [`${plural(count, 'task')} handed over`, `已移交 ${count} 个任务`],
})

const [{ success }, from, to] = [useFeedback(), ref<string | null>(null), ref<string | null>(null)]

// Someone who has left is no member, so only the tasks tell of them.
const tasks = useLoad(() => everything((query) => apiIn(props.team.id).get('/tasks', { params: { query } })))
const holders = computed(() =>
  [...new Set(tasks.data?.map(({ runs_as }) => runs_as))].map((value) => {
    const theirs = tasks.data!.filter(({ runs_as }) => runs_as === value)
    const named = (people: { id: string; name: string }[]) => people.find(({ id }) => id === value)?.name
    const name = named(props.members) ?? t.former(named(props.team.usage.members) ?? t.ownerOf(theirs[0]?.name ?? ''))
    return { value, label: t.holder(name, theirs.length) }
  }),
)

async function handOver() {
  if (!from.value || !to.value) throw refusal({ field: from.value ? 'to' : 'from', message: t.choose })
  const body = { from: from.value, to: to.value }
  success(t.done((await api.post('/teams/{id}/handover', { params: { path: { id: props.team.id } }, body })).tasks))
  emit('done')
}
</script>

<template>
  <FormDialog :title="title" :action="teamWords.handOver" :send="handOver">
    <LoadState :load="tasks">
      <FormField v-slot="{ id }" :label="t.from" field="from" required>
        <ChoiceSelect :id="id" v-model:value="from" :options="holders" />
      </FormField>
      <SuccessorField v-model="to" :members="members" :from="from" :label="t.to" field="to" :help="t.toHelp" required />
    </LoadState>
  </FormDialog>
</template>

<!-- Disables a user, hands over the work of one who is disabled, or does both. -->
<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { ref, shallowRef } from 'vue'
import { api } from '@/api'
import { refusal } from '@/api/refusal'
import type { Schemas } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import FormDialog from '@/common/FormDialog.vue'
import FormField from '@/common/FormField.vue'
import { plural, texts } from '@/language'
import PersonSelect from '@/teams/PersonSelect.vue'
import { teamWords, type Person } from '@/teams/teams'
import { shared } from '../words'
import { userWords } from './words'

const props = defineProps<{ user: Schemas['User'] }>()
const emit = defineEmits<{ changed: [] }>()

const t = texts({
  disable: (name: string) => [`Disable “${name}”?`, `停用“${name}”？`],
  handOver: (name: string) => [`Hand over the work of “${name}”`, `移交“${name}”的工作`],
  effect: [
    'Their access ends at once, API keys included, and nothing more runs with their rights. Nothing is deleted, and you can enable them again.',
    '该用户将立即无法访问，API 密钥同时失效，也不再有任务以其身份执行。数据不会删除，可随时重新启用。',
  ],
  inTeams: [
    'They take over this user’s tasks in the teams where they are an editor or admin.',
    '在接手人担任编辑者或管理员的团队中，该用户的任务将移交给接手人。',
  ],
  ownToo: ['Hand over their private space too', '同时移交其个人空间'],
  own: [
    'Their private space becomes a team with the successor as its admin, with its tasks, connections and files. Their conversations stay private. This cannot be undone.',
    '其个人空间将连同任务、连接和文件一起转为团队，由接手人担任管理员；其对话仍不公开。此操作无法撤销。',
  ],
  choose: ['Choose a successor.', '请选择接手人。'],
  done: (count: number) => [`${plural(count, 'task')} handed over`, `已移交 ${count} 个任务`],
  leftIn: (teams: string[]) => [
    `Some tasks stay in ${teams.join(', ')}, where the successor is no editor. Those teams’ admins can hand them over.`,
    `接手人不是${teams.join('、')}的编辑者，其中的任务未移交，可由相应团队的管理员处理。`,
  ],
})

const { success, warn } = useFeedback()
const [name, params] = [props.user.name || props.user.username, { path: { id: props.user.id } }]
const [successor, withOwnSpace] = [shallowRef<Person>(), ref(props.user.disabled)]

async function send() {
  const to = successor.value?.id
  if (withOwnSpace.value && !to) throw refusal({ field: 'successor', message: t.choose })
  if (!props.user.disabled) {
    await api.patch('/users/{id}', { params, body: { disabled: true, successor: to } })
    emit('changed')
  }
  if (!withOwnSpace.value || !to) return
  const { tasks, left_in } = await api.post('/users/{id}/handover', { params, body: { to } })
  success(t.done(tasks))
  if (left_in.length) warn(t.leftIn(left_in))
  emit('changed')
}
</script>

<template>
  <FormDialog
    :title="user.disabled ? t.handOver(name) : t.disable(name)"
    :action="user.disabled ? teamWords.handOver : shared.disable"
    destroys
    :send="send"
    :field-of="{ last_admin: 'successor', not_cleared: 'successor' }"
  >
    <p v-if="!user.disabled">{{ t.effect }}</p>
    <FormField
      v-slot="{ id }"
      :label="userWords.successor"
      field="successor"
      :required="withOwnSpace"
      :help="t.inTeams"
    >
      <PersonSelect :id="id" v-model="successor" :except="[user.id]" />
    </FormField>
    <NCheckbox v-if="!user.disabled" v-model:checked="withOwnSpace">{{ t.ownToo }}</NCheckbox>
    <p v-if="withOwnSpace" class="muted">{{ t.own }}</p>
  </FormDialog>
</template>

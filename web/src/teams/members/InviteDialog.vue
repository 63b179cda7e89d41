<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { computed, ref, shallowRef } from 'vue'
import { api } from '@/api'
import { refusal } from '@/api/refusal'
import type { TeamRole } from '@/api/space'
import { useFeedback } from '@/common/feedback'
import FormDialog from '@/common/FormDialog.vue'
import FormField from '@/common/FormField.vue'
import ChoiceField from '@/configuration/ChoiceField.vue'
import { texts } from '@/language'
import { teamRoleNames, words } from '@/language/words'
import PersonSelect from '../PersonSelect.vue'
import { levelName, teamWords, type Member, type Person, type Team } from '../teams'

const props = defineProps<{ team: Team; members: Member[] }>()
const emit = defineEmits<{ invited: [] }>()

const t = texts({
  who: ['Who', '邀请谁'],
  choose: ['Choose someone from the list.', '请从列表中选择一位用户。'],
  cleared: (level: string) => [`They must be cleared for “${level}”.`, `对方的密级须达到“${level}”。`],
  viewer: [
    'Sees what the team shares and writes on the board. Changes and runs nothing.',
    '可查看团队内容、在讨论区留言，不能修改或执行。',
  ],
  editor: [
    'Makes, changes and runs tasks, agents, skills and knowledge. Uses connections without seeing their secrets.',
    '可创建、修改和执行任务、智能体、技能与知识库；可使用连接，但看不到其凭证。',
  ],
  admin: [
    'Also manages members, connections, critical things and settings.',
    '还可管理成员、连接、关键任务与技能，以及团队设置。',
  ],
  atOnce: ['Add them at once, without asking', '直接加入，无需对方确认'],
  send: ['Send the invitation', '发送邀请'],
  sent: (name: string) => [`${name} has been invited`, `已邀请${name}`],
  added: (name: string) => [`${name} has been added`, `已添加${name}`],
})

const { success } = useFeedback()
const [person, role, isAtOnce] = [shallowRef<Person>(), ref<TeamRole>('editor'), ref(false)]
const roles = computed(() =>
  (['viewer', 'editor', 'admin'] as const).map((value) => ({ value, label: teamRoleNames[value] })),
)

async function invite() {
  if (!person.value) throw refusal({ field: 'username', message: t.choose })
  const { username, name } = person.value
  const request = { params: { path: { id: props.team.id } }, body: { username, role: role.value } }
  await (isAtOnce.value ? api.post('/teams/{id}/members', request) : api.post('/teams/{id}/invitations', request))
  success(isAtOnce.value ? t.added(name) : t.sent(name))
  emit('invited')
}
</script>

<template>
  <FormDialog
    :title="teamWords.invite"
    :action="isAtOnce ? words.add : t.send"
    :send="invite"
    :field-of="{ not_cleared: 'username' }"
  >
    <FormField
      v-slot="{ id }"
      :label="t.who"
      field="username"
      required
      :help="team.level ? t.cleared(levelName(team.level)) : undefined"
    >
      <PersonSelect :id="id" v-model="person" :except="members.map((member) => member.id)" />
    </FormField>
    <ChoiceField v-model="role" :label="teamWords.role" field="role" :choices="roles" :help="t[role]" />
    <NCheckbox v-model:checked="isAtOnce">{{ t.atOnce }}</NCheckbox>
  </FormDialog>
</template>

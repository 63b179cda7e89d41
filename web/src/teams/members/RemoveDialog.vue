<!-- Removes a member, who may be the user. -->
<script setup lang="ts">
import { ref } from 'vue'
import { api } from '@/api'
import { user } from '@/api/login'
import { isAtLeast } from '@/api/space'
import FormDialog from '@/common/FormDialog.vue'
import { plural, texts } from '@/language'
import { words } from '@/language/words'
import type { Member, Team } from '../teams'
import SuccessorField from './SuccessorField.vue'

const props = defineProps<{ team: Team; member: Member; members: Member[] }>()
const emit = defineEmits<{ removed: [] }>()

const t = texts({
  removeTitle: (name: string) => [`Remove ${name} from the team?`, `将${name}移出团队？`],
  leaveTitle: (team: string) => [`Leave “${team}”?`, `退出“${team}”？`],
  leave: ['Leave', '退出'],
  theirs: [
    'Their access ends at once. What they made stays in the team.',
    '对方将立即失去访问权限，其创建的内容仍留在团队中。',
  ],
  mine: [
    'What you made stays in the team. An admin can invite you again.',
    '你创建的内容仍留在团队中。管理员可以再次邀请你。',
  ],
  directory: [
    'A directory group brought this member in, and will again at their next login unless they leave that group.',
    '该成员是通过目录中的用户组加入的；若仍在该用户组中，下次登录时会重新加入。',
  ],
  successor: (count: number) => [`Who takes over ${plural(count, 'task')}`, `由谁接手 ${count} 个任务`],
  nobody: ['Nobody', '暂不移交'],
  successorHelp: [
    'They then run with the successor’s rights. With no successor, those that are running are stopped.',
    '任务之后以接手人的身份执行。不指定接手人时，运行中的任务将被停止。',
  ],
})

const [isMe, successor] = [props.member.id === user.value?.id, ref<string | null>(null)]

async function remove() {
  const path = { id: props.team.id, user: props.member.id }
  await api.delete('/teams/{id}/members/{user}', {
    params: { path, query: { successor: successor.value ?? undefined } },
  })
  emit('removed')
}
</script>

<template>
  <FormDialog
    :title="isMe ? t.leaveTitle(team.name) : t.removeTitle(member.name)"
    :action="isMe ? t.leave : words.remove"
    destroys
    :send="remove"
  >
    <p>{{ isMe ? t.mine : t.theirs }}</p>
    <p v-if="member.via" class="muted">{{ t.directory }}</p>
    <SuccessorField
      v-if="member.tasks"
      v-model="successor"
      :members="members.filter(({ role }) => isAtLeast(team.role, role))"
      :from="member.id"
      :label="t.successor(member.tasks)"
      field="successor"
      :placeholder="t.nobody"
      :help="t.successorHelp"
    />
  </FormDialog>
</template>

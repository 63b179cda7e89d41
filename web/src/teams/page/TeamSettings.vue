<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { user } from '@/api/login'
import SettingRow from '@/common/SettingRow.vue'
import { texts } from '@/language'
import TeamGroups from '@/signin/TeamGroups.vue'
import HandoverDialog from '../members/HandoverDialog.vue'
import RemoveDialog from '../members/RemoveDialog.vue'
import type { Member, Team } from '../teams'
import DeleteTeamDialog from './DeleteTeamDialog.vue'
import TeamForm from './TeamForm.vue'

const props = defineProps<{ team: Team; members: Member[] }>()
defineEmits<{ changed: []; left: [notice: string] }>()

const t = texts({
  handOver: ['Hand over tasks', '移交任务'],
  handOverHelp: [
    'A task runs with the rights of whoever last saved or started it. Give all of one person’s to another.',
    '任务以最后保存或启动它的人的身份执行。可将某人名下的全部任务移交给另一位成员。',
  ],
  leave: ['Leave the team', '退出团队'],
  leaveHelp: [
    'What you made stays in the team. Its last admin cannot leave.',
    '你创建的内容仍留在团队中。最后一位管理员不能退出。',
  ],
  left: (name: string) => [`You have left “${name}”.`, `你已退出“${name}”。`],
  delete: ['Delete the team', '删除团队'],
  deleteHelp: [
    'Everything in it is deleted for good. Its audit records stay.',
    '团队内的全部内容将被永久删除，审计记录会保留。',
  ],
  deleted: (name: string) => [`“${name}” has been deleted.`, `“${name}”已删除。`],
})

const dialog = ref<'handOver' | 'leave' | 'delete'>()
const me = computed(() => props.members.find(({ id }) => id === user.value?.id))
const actions = computed(() =>
  (['handOver', 'leave', 'delete'] as const).filter((action) =>
    action === 'leave' ? me.value : props.team.role === 'admin',
  ),
)
</script>

<template>
  <TeamForm v-if="team.role === 'admin'" class="card settings" :team="team" @saved="$emit('changed')" />
  <TeamGroups v-if="team.role === 'admin'" :team="team.id" />
  <section class="card stack settings">
    <SettingRow v-for="action in actions" :key="action" :title="t[action]" :explanation="t[`${action}Help`]">
      <div>
        <NButton
          :type="action === 'delete' ? 'error' : 'default'"
          :secondary="action === 'delete'"
          @click="dialog = action"
          >{{ t[action] }}</NButton
        >
      </div>
    </SettingRow>
  </section>
  <HandoverDialog
    v-if="dialog === 'handOver'"
    :title="t.handOver"
    :team="team"
    :members="members"
    @done="$emit('changed')"
    @close="dialog = undefined"
  />
  <RemoveDialog
    v-if="dialog === 'leave' && me"
    :team="team"
    :member="me"
    :members="members"
    @removed="$emit('left', t.left(team.name))"
    @close="dialog = undefined"
  />
  <DeleteTeamDialog
    v-if="dialog === 'delete'"
    :team="team"
    @deleted="$emit('left', t.deleted(team.name))"
    @close="dialog = undefined"
  />
</template>

<style scoped>
.settings > :deep(.setting:first-child) {
  padding-top: 0;
  border: 0;
}
</style>

<script setup lang="ts">
import { Ellipsis } from '@lucide/vue'
import { NDropdown } from 'naive-ui'
import { computed } from 'vue'
import { user } from '@/api/login'
import type { TeamRole } from '@/api/space'
import IconButton from '@/common/IconButton.vue'
import { shared } from '@/configuration/words'
import { texts } from '@/language'
import { teamRoleNames } from '@/language/words'
import PersonAvatar from '../PersonAvatar.vue'
import { nameWithUsername, type Member } from '../teams'

const props = defineProps<{ member: Member; isManaged: boolean }>()
const emit = defineEmits<{ role: [role: TeamRole]; remove: [] }>()

const t = texts({
  online: ['Online', '在线'],
  offline: ['Offline', '离线'],
  you: ['(you)', '（我）'],
  directory: ['From the directory', '来自目录'],
  manage: ['Change the role, or remove', '调整角色或移除'],
  admin: ['Make an admin', '设为管理员'],
  editor: ['Make an editor', '设为编辑者'],
  viewer: ['Make a viewer', '设为查看者'],
  remove: ['Remove from the team', '移出团队'],
})

const isMe = computed(() => props.member.id === user.value?.id)
const facts = computed(() => {
  const { role, disabled, via, job_title } = props.member
  return [teamRoleNames[role], disabled && shared.disabled, job_title, via && t.directory].filter(Boolean).join(' · ')
})
const menu = computed(() =>
  (['admin', 'editor', 'viewer', 'remove'] as const)
    .filter((key) => key !== props.member.role && !(key === 'remove' && isMe.value))
    .map((key) => ({ key, label: t[key] })),
)
const choose = (key: TeamRole | 'remove') => (key === 'remove' ? emit('remove') : emit('role', key))
</script>

<template>
  <li class="row member" :aria-label="member.name">
    <PersonAvatar :person="member">
      <i
        :class="{ online: member.online }"
        role="img"
        :aria-label="member.online ? t.online : t.offline"
        :title="member.online ? t.online : t.offline"
      />
    </PersonAvatar>
    <div class="grow">
      <p class="clip" :title="nameWithUsername(member)">
        {{ member.name }} <span v-if="isMe" class="small muted">{{ t.you }}</span>
      </p>
      <p class="small muted clip" :title="facts">{{ facts }}</p>
    </div>
    <NDropdown
      v-if="isManaged"
      trigger="click"
      placement="bottom-end"
      :options="menu"
      :node-props="() => ({ role: 'menuitem' })"
      @select="choose"
    >
      <IconButton :icon="Ellipsis" :label="t.manage" aria-haspopup="menu" />
    </NDropdown>
  </li>
</template>

<style scoped>
.member {
  gap: 10px;
  padding: 8px 6px 8px 10px;
  border: 1px solid var(--line);
  border-radius: 8px;
  line-height: 1.4;
}
i {
  position: absolute;
  right: -2px;
  bottom: -2px;
  width: 12px;
  height: 12px;
  border: 2px solid var(--surface);
  border-radius: 50%;
  background: var(--faint);
}
.online {
  background: var(--good);
}
</style>

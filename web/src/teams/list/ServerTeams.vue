<!-- For the server's admins, who grant things to any team but enter only their own. -->
<script setup lang="ts">
import { FolderKey, Network } from '@lucide/vue'
import { shallowRef } from 'vue'
import type { Schemas } from '@/api/types'
import IconButton from '@/common/IconButton.vue'
import ListTable from '@/configuration/ListTable.vue'
import FoldersDialog from '@/configuration/users/FoldersDialog.vue'
import { userWords } from '@/configuration/users/words'
import { texts } from '@/language'
import { teamRoleNames, words } from '@/language/words'
import LevelTag from '../LevelTag.vue'
import { teamWords } from '../teams'
import ReachDialog from './ReachDialog.vue'

type Team = Schemas['TeamBrief']

defineProps<{ teams: { item: Team; depth: number }[] }>()

const t = texts({
  admins: ['Admins', '管理员'],
  mine: ['My role', '我的角色'],
  outside: ['Not a member', '未加入'],
  reach: ['Internal addresses', '授权内网地址'],
})

const [reaching, granting] = [shallowRef<Team>(), shallowRef<Team>()]
</script>

<template>
  <ListTable :headings="[words.name, teamWords.level, t.admins, t.mine]" has-actions>
    <tr v-for="{ item: team, depth } in teams" :key="team.id">
      <td :style="{ paddingLeft: `${12 + depth * 18}px` }">
        <RouterLink v-if="team.role" :to="`/teams/${team.id}`">{{ team.name }}</RouterLink>
        <template v-else>{{ team.name }}</template>
      </td>
      <td><LevelTag v-if="team.level" :level="team.level" /><span v-else class="faint">–</span></td>
      <td>{{ team.admins.map(({ name }) => name).join(', ') }}</td>
      <td class="whole" :class="{ muted: !team.role }">{{ team.role ? teamRoleNames[team.role] : t.outside }}</td>
      <td class="actions">
        <IconButton :icon="Network" :label="t.reach" @click="reaching = team" />
        <IconButton :icon="FolderKey" :label="userWords.folders" @click="granting = team" />
      </td>
    </tr>
  </ListTable>
  <ReachDialog v-if="reaching" :team="reaching" @close="reaching = undefined" />
  <FoldersDialog v-if="granting" :id="granting.id" kind="teams" :name="granting.name" @close="granting = undefined" />
</template>

<script setup lang="ts">
import { Network } from '@lucide/vue'
import { ref } from 'vue'
import EmptyState from '@/common/EmptyState.vue'
import { formatBytes, formatCount } from '@/common/format'
import AddButton from '@/configuration/AddButton.vue'
import ListTable from '@/configuration/ListTable.vue'
import { texts } from '@/language'
import { statusNames, words } from '@/language/words'
import EnterButton from '../EnterButton.vue'
import LevelTag from '../LevelTag.vue'
import NewTeamDialog from '../NewTeamDialog.vue'
import { teamWords, type Team } from '../teams'

defineProps<{ team: Team }>()

const t = texts({
  about: [
    'Each sub-team keeps its own members, tasks and connections. This team’s admins oversee them all. Runs are of the last 30 days.',
    '各子团队的成员、任务和连接相互独立，本团队的管理员可以统一管理。执行次数按近 30 天统计。',
  ],
  none: ['There is no sub-team that you can enter', '没有你可以进入的子团队'],
})

const isAdding = ref(false)
</script>

<template>
  <div class="row">
    <p class="grow muted">{{ t.about }}</p>
    <AddButton v-if="team.role === 'admin'" @click="isAdding = true">{{ teamWords.newSubTeam }}</AddButton>
  </div>
  <ListTable
    v-if="team.sub_teams.length"
    :headings="[words.name, teamWords.members, teamWords.tasks, teamWords.storage, teamWords.runs, statusNames.failed]"
    has-actions
  >
    <tr v-for="{ id, name, level, members, tasks, storage_bytes, usage } in team.sub_teams" :key="id">
      <td>
        <span class="row"
          ><RouterLink :to="`/teams/${id}`">{{ name }}</RouterLink
          ><LevelTag :level="level"
        /></span>
      </td>
      <td class="whole">{{ formatCount(members) }}</td>
      <td class="whole">{{ formatCount(tasks) }}</td>
      <td class="whole">{{ formatBytes(storage_bytes) }}</td>
      <td class="whole">{{ formatCount(usage.runs) }}</td>
      <td class="whole" :class="{ bad: usage.failed }">{{ formatCount(usage.failed) }}</td>
      <td class="actions"><EnterButton :team="id" size="small" /></td>
    </tr>
  </ListTable>
  <EmptyState v-else class="card" :icon="Network" :title="t.none" />
  <NewTeamDialog v-if="isAdding" :title="teamWords.newSubTeam" :parent="team" @close="isAdding = false" />
</template>

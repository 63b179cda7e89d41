<script setup lang="ts">
import { computed, ref, shallowRef } from 'vue'
import { api } from '@/api'
import { user } from '@/api/login'
import type { TeamRole } from '@/api/space'
import { useFeedback } from '@/common/feedback'
import type { Load } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PanelCard from '@/common/PanelCard.vue'
import SearchBox from '@/common/SearchBox.vue'
import { matches } from '@/configuration/search'
import { shared } from '@/configuration/words'
import { texts } from '@/language'
import { teamWords, type Member, type Team } from '../teams'
import MemberCard from './MemberCard.vue'
import RemoveDialog from './RemoveDialog.vue'
import SentInvitations from './SentInvitations.vue'

const props = defineProps<{ team: Team; members: Load<Member[]>; news: number }>()
const emit = defineEmits<{ changed: [] }>()

const MOST_SHOWN = 60

const t = texts({
  online: (count: number) => [`${count} online`, `${count} 人在线`],
  search: ['Search members', '搜索成员'],
  more: (count: number) => [`Search to find the other ${count}.`, `另有 ${count} 人，可通过搜索查找。`],
  stepDown: ['Give up being an admin?', '不再担任管理员？'],
  stepDownLoss: ['Only another admin can make you one again.', '之后只有其他管理员才能恢复你的管理员角色。'],
  stepDownNow: ['Give it up', '确认'],
})

const { attempt, confirm } = useFeedback()
const [search, removing] = [ref(''), shallowRef<Member>()]
const all = computed(() => props.members.data ?? [])
const found = computed(() => all.value.filter((one) => matches(search.value, one.name, one.username, one.job_title)))

async function giveRole({ id }: Member, role: TeamRole) {
  if (id === user.value?.id && !(await confirm(t.stepDown, t.stepDownLoss, t.stepDownNow))) return
  const path = { id: props.team.id, user: id }
  await attempt(() => api.patch('/teams/{id}/members/{user}', { params: { path }, body: { role } }))
  emit('changed')
}
</script>

<template>
  <PanelCard :title="teamWords.members">
    <template #aside>
      <span class="small muted">{{ t.online(all.filter(({ online }) => online).length) }}</span>
      <SearchBox v-if="all.length > 12" v-model="search" size="small" style="width: 170px" :label="t.search" />
    </template>
    <LoadState :load="members">
      <ul class="plain members">
        <MemberCard
          v-for="member in found.slice(0, MOST_SHOWN)"
          :key="member.id"
          :member="member"
          :is-managed="team.role === 'admin'"
          @role="giveRole(member, $event)"
          @remove="removing = member"
        />
      </ul>
      <p v-if="!found.length" class="muted">{{ shared.noMatch }}</p>
      <p v-else-if="found.length > MOST_SHOWN" class="small muted">{{ t.more(found.length - MOST_SHOWN) }}</p>
    </LoadState>
    <SentInvitations v-if="team.role === 'admin'" :team="team.id" :news="news" />
    <RemoveDialog
      v-if="removing"
      :team="team"
      :member="removing"
      :members="all"
      @removed="emit('changed')"
      @close="removing = undefined"
    />
  </PanelCard>
</template>

<style scoped>
.members {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(200px, 100%), 1fr));
  gap: 8px;
  max-height: 330px;
  overflow: auto;
}
</style>

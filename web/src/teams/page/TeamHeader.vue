<script setup lang="ts">
import { UserRoundPlus } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { spaces } from '@/api/space'
import CopyButton from '@/common/CopyButton.vue'
import { formatBytes, formatCount } from '@/common/format'
import { texts } from '@/language'
import EnterButton from '../EnterButton.vue'
import LevelTag from '../LevelTag.vue'
import SpaceMark from '../SpaceMark.vue'
import { standingIn } from '../spaces'
import { teamWords, type Team } from '../teams'
import FigureList from './FigureList.vue'

const props = defineProps<{ team: Team }>()
defineEmits<{ invite: [] }>()

const t = texts({
  id: ['Space id', '空间 ID'],
  mine: (role: string) => [`My role: ${role}`, `我的角色：${role}`],
  below: ['Sub-team of', '上级团队'],
  runs: ['Runs in 30 days', '近 30 天执行'],
})

const parent = computed(() => spaces.value.find(({ id }) => id === props.team.parent))
const figures = computed(() => ({
  [teamWords.members]: formatCount(props.team.members),
  [teamWords.tasks]: formatCount(props.team.tasks),
  [teamWords.templates]: formatCount(props.team.templates),
  [teamWords.storage]: formatBytes(props.team.storage_bytes),
  [t.runs]: formatCount(props.team.usage.total.runs),
}))
</script>

<template>
  <section class="card stack" :aria-label="team.name">
    <header class="row wrap">
      <div class="row grow who">
        <SpaceMark :space="team" :size="46" />
        <div class="grow">
          <div class="row">
            <h2 class="clip" :title="team.name">{{ team.name }}</h2>
            <LevelTag :level="team.level" />
          </div>
          <p class="row wrap small muted facts">
            <span class="row"
              >{{ t.id }} <code>{{ team.id }}</code><CopyButton :text="team.id" size="tiny"
            /></span>
            <span>{{ t.mine(standingIn({ ...team, kind: 'team' })) }}</span>
            <span v-if="parent"
              >{{ t.below }} <RouterLink :to="`/teams/${parent.id}`">{{ parent.name }}</RouterLink></span
            >
          </p>
        </div>
      </div>
      <EnterButton :team="team.id" />
      <NButton v-if="team.role === 'admin'" type="primary" @click="$emit('invite')">
        <template #icon><UserRoundPlus :size="15" /></template>{{ teamWords.invite }}
      </NButton>
    </header>
    <p v-if="team.description" class="muted description">{{ team.description }}</p>
    <FigureList :figures="figures" class="figures" />
  </section>
</template>

<style scoped>
.who {
  flex-basis: 340px;
  gap: 14px;
}
h2 {
  font-size: 17px;
}
.facts {
  gap: 0 16px;
}
.facts .row {
  gap: 4px;
}
.description {
  white-space: pre-line;
  overflow-wrap: anywhere;
}
.figures {
  padding-top: 12px;
  border-top: 1px solid var(--line);
}
</style>

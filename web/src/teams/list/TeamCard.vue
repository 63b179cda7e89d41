<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { texts } from '@/language'
import { teamRoleNames } from '@/language/words'
import EnterButton from '../EnterButton.vue'
import LevelTag from '../LevelTag.vue'
import SpaceMark from '../SpaceMark.vue'

defineProps<{ team: Schemas['TeamBrief']; parent?: string }>()

const t = texts({
  below: (name: string) => [`Sub-team of ${name}`, `隶属于${name}`],
  admins: (names: string[]) => [`Admins: ${names.join(', ')}`, `管理员：${names.join('、')}`],
  open: ['Team page', '团队主页'],
})
</script>

<template>
  <article class="card stack" :aria-label="team.name">
    <header class="row">
      <SpaceMark :space="team" :size="38" />
      <div class="grow">
        <h2 class="clip" :title="team.name">
          <RouterLink class="plain" :to="`/teams/${team.id}`">{{ team.name }}</RouterLink>
        </h2>
        <p class="small muted clip">
          {{ [team.role && teamRoleNames[team.role], parent && t.below(parent)].filter(Boolean).join(' · ') }}
        </p>
      </div>
      <LevelTag :level="team.level" />
    </header>
    <p class="small muted clip">{{ t.admins(team.admins.map(({ name }) => name)) }}</p>
    <footer class="row">
      <EnterButton :team="team.id" size="small" />
      <span class="grow" />
      <RouterLink :to="`/teams/${team.id}`">{{ t.open }}</RouterLink>
    </footer>
  </article>
</template>

<style scoped>
article {
  gap: 10px;
}
header {
  gap: 12px;
}
footer {
  min-height: 28px;
  font-size: 13px;
}
</style>

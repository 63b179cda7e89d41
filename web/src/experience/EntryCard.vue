<!-- An incident, a suggestion or a note: what it is about, its words, and a line of facts with its buttons. -->
<script setup lang="ts">
import AgentName from '@/agents/AgentName.vue'
import { useSkills } from '@/common/skills'

defineProps<{ skill?: string | null; agent?: string | null; text: string }>()
const { titleOf } = useSkills()
</script>

<template>
  <article class="card entry">
    <header class="row wrap">
      <slot name="tag" />
      <template v-if="skill">
        <h2>{{ titleOf(skill) }}</h2>
        <code v-if="titleOf(skill) !== skill" class="muted">{{ skill }}</code>
      </template>
      <AgentName v-if="agent" class="muted" :named="agent" />
    </header>
    <p>{{ text }}</p>
    <slot />
    <footer class="row wrap">
      <span class="grow small muted facts"><slot name="facts" /></span>
      <span class="row"><slot name="actions" /></span>
    </footer>
  </article>
</template>

<style scoped>
.entry {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 6px;
  padding-block: 12px 10px;
  overflow-wrap: anywhere;
}
.facts {
  min-width: 9em;
}
</style>

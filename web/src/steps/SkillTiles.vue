<script setup lang="ts">
import type { Skill } from '@/api/types'
import { say } from '@/language'
import { iconOf } from './skillIcons'

defineProps<{ skills: Skill[] }>()
const emit = defineEmits<{ pick: [skill: Skill] }>()
</script>

<template>
  <div class="skills">
    <button
      v-for="skill in skills"
      :key="skill.name"
      type="button"
      class="plain row skill"
      :aria-label="say(skill.title)"
      :aria-description="say(skill.description)"
      @click="emit('pick', skill)"
    >
      <span class="icon"><component :is="iconOf(skill.name)" :size="17" /></span>
      <span class="grow">
        <strong>{{ say(skill.title) }}</strong>
        <span class="small muted">{{ say(skill.description) }}</span>
      </span>
    </button>
  </div>
</template>

<style scoped>
.skills {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(230px, 100%), 1fr));
  gap: 8px;
}
.skill {
  gap: 10px;
  padding: 8px 10px;
  border: 1px solid var(--line);
  border-radius: 8px;
}
.skill:hover {
  border-color: var(--accent);
  background: var(--accent-soft);
}
.icon {
  display: flex;
  padding: 8px;
  border-radius: 7px;
  background: var(--accent-soft);
  color: var(--accent);
}
.grow > * {
  display: block;
  line-height: 1.4;
}
strong {
  font-weight: 500;
}
</style>

<script setup lang="ts">
import type { Skill } from '@/api/types'
import { say } from '@/language'
import { iconOf } from '@/steps/skillIcons'
import EffectTag from './EffectTag.vue'

defineProps<{ skill: Skill }>()
</script>

<template>
  <span class="row grow skill-line" :title="`${skill.name}\n${say(skill.description)}`">
    <component :is="iconOf(skill.name)" :size="16" class="link" />
    <span class="clip title">{{ say(skill.title) || skill.name }}</span>
    <span class="grow clip small muted about">{{ say(skill.description) }}</span>
    <EffectTag :skill="skill" />
  </span>
</template>

<style scoped>
.skill-line {
  min-height: 32px;
}
.title {
  max-width: 55%;
}
@media (max-width: 600px) {
  .skill-line {
    flex-wrap: wrap;
    row-gap: 0;
    padding-block: 3px;
  }
  .title {
    flex: 1 0 auto;
    max-width: calc(100% - 24px);
  }
  .about {
    display: none;
  }
}
</style>

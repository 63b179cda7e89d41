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
    <span class="grow clip small muted">{{ say(skill.description) }}</span>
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
</style>

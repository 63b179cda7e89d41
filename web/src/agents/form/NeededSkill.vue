<!-- Under a field that is of no use without this skill, for as long as the agent lacks it. -->
<script setup lang="ts">
import { useSkills } from '@/common/skills'
import { texts } from '@/language'
import { keyOf } from '@/tasks/keyOf'
import type { AgentDocument } from '../agents'
import { permit, permits } from '../permits'

defineProps<{ skill: string; why: (title: string) => string }>()
const agent = defineModel<AgentDocument>({ required: true })

const t = texts({ permit: ['Permit that', '授权'] })
const { titleOf } = useSkills()
const skills = keyOf(agent, 'skills', [])
</script>

<template>
  <p v-if="!permits(skills, skill)" class="small muted">
    {{ why(titleOf(skill)) }}
    <button type="button" class="plain link" @click="skills = permit(skills, [skill])">{{ t.permit }}</button>
  </p>
</template>

<style scoped>
p {
  margin-top: -6px;
}
</style>

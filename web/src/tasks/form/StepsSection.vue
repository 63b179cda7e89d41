<!-- A single step is edited here; several are listed, and edited on the canvas. -->
<script setup lang="ts">
import { Workflow } from '@lucide/vue'
import { NAlert, NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { describeProblem } from '@/api/error'
import type { Problem, Skill, StepDocument, Task, TaskDocument } from '@/api/types'
import FormField from '@/common/FormField.vue'
import PanelCard from '@/common/PanelCard.vue'
import { useSkills } from '@/common/skills'
import { texts } from '@/language'
import { newStep } from '@/steps/newStep'
import { iconOf } from '@/steps/skillIcons'
import SkillPicker from '@/steps/SkillPicker.vue'
import StepForm from '@/steps/StepForm.vue'
import { entriesOf } from '../entries'
import { sectionNames } from '../settings/sections'
import StepList from './StepList.vue'

const props = defineProps<{ task?: Task; warnings: Problem[]; isChanged: boolean; isLeaving: boolean }>()
defineEmits<{ arrange: [] }>()
const document = defineModel<TaskDocument>({ required: true })

const t = texts({
  change: ['Change the skill', '更换技能'],
  keep: ['Keep this skill', '不更换'],
  more: ['Add more steps', '添加更多步骤'],
  arrange: ['Arrange the steps', '编排步骤'],
  canvas: ['Opens the canvas.', '将打开编排画布。'],
  draftFirst: ['Keeps this as a draft and opens the canvas.', '先存为草稿，再打开编排画布。'],
  saveFirst: ['Saves your changes and opens the canvas.', '先保存修改，再打开编排画布。'],
})

const { titleOf } = useSkills()
const step = computed(() => entriesOf(document.value.steps)[0])
const hasSeveral = computed(() => entriesOf(document.value.steps).length > 1 || !!document.value.on_failure?.length)
const isChanging = ref(false)
const hint = computed(() => {
  if (!props.isChanged) return t.canvas
  return props.task && props.task.state !== 'draft' ? t.saveFirst : t.draftFirst
})

/** So that trying another skill and coming back loses nothing. */
const setAside = new Map<string | undefined, StepDocument>()

function setStep(step: StepDocument) {
  document.value = { ...document.value, steps: [step] }
}

function pick(skill: Skill) {
  if (step.value) setAside.set(step.value.skill, step.value)
  setStep(setAside.get(skill.name) ?? newStep(skill, { ...document.value, steps: [] }))
  isChanging.value = false
}
</script>

<template>
  <PanelCard :title="sectionNames.steps">
    <div v-if="step && !hasSeveral" class="row skill">
      <component :is="iconOf(step.skill)" :size="17" />
      <h3 class="grow clip">{{ titleOf(step.skill) }}</h3>
      <NButton size="small" quaternary type="primary" @click="isChanging = !isChanging">
        {{ isChanging ? t.keep : t.change }}
      </NButton>
    </div>
    <FormField field="steps" />
    <StepList v-if="hasSeveral" :document="document" />
    <SkillPicker v-else-if="!step || isChanging" :agent="document.agent" @pick="pick" />
    <StepForm
      v-else
      :key="step.skill"
      :model-value="step"
      :document="document"
      field="steps[0]"
      :task-id="task?.id"
      @update:model-value="setStep"
    />
    <NAlert v-if="warnings.length" type="warning">
      <p v-for="text in new Set(warnings.map(describeProblem))" :key="text">{{ text }}</p>
    </NAlert>
    <div v-if="step || hasSeveral" class="row wrap onward">
      <NButton size="small" :loading="isLeaving" @click="$emit('arrange')">
        <template #icon><Workflow :size="14" /></template>
        {{ hasSeveral ? t.arrange : t.more }}
      </NButton>
      <span class="small muted">{{ hint }}</span>
    </div>
  </PanelCard>
</template>

<style scoped>
.panel > .form-field:not(.faulty) {
  display: none;
}
.skill {
  padding: 4px 4px 4px 10px;
  border-radius: 8px;
  background: var(--accent-soft);
  color: var(--accent);
}
.onward {
  padding-top: 12px;
  border-top: 1px solid var(--line);
}
</style>

<script setup lang="ts">
import { NAlert } from 'naive-ui'
import { computed, reactive } from 'vue'
import AgentSelect from '@/agents/AgentSelect.vue'
import FormDialog from '@/common/FormDialog.vue'
import FormField from '@/common/FormField.vue'
import { useSkills } from '@/common/skills'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import ChoiceSelect from '@/schema/ChoiceSelect.vue'
import type { Draft } from './experience'

const props = defineProps<{ title: string; note: Draft; warning?: string; save: (draft: Draft) => Promise<unknown> }>()

const t = texts({
  text: ['Note', '注意事项'],
  textHelp: [
    'Up to 500 characters. Everyone in this space can read it.',
    '最多 500 个字，这个空间的所有成员都能看到。',
  ],
  skill: ['Skill', '技能'],
  anySkill: ['Any work', '不限技能'],
  agent: ['Agent', '智能体'],
  anyAgent: ['Every agent that has the skill', '拥有该技能的所有智能体'],
})

const { load, titleOf } = useSkills()
const { skill = null, agent = null, text } = props.note
const draft = reactive({ skill, agent, text })
const skills = computed(() => load.data?.map(({ name }) => ({ value: name, label: `${titleOf(name)} · ${name}` })))
</script>

<template>
  <FormDialog :title="title" :width="560" :send="() => save({ ...draft })">
    <NAlert v-if="warning" type="warning">{{ warning }}</NAlert>
    <TextField v-model="draft.text" type="textarea" :label="t.text" field="text" :help="t.textHelp" />
    <FormField v-slot="{ id }" :label="t.skill" field="skill">
      <ChoiceSelect :id="id" v-model:value="draft.skill" clearable :options="skills" :placeholder="t.anySkill" />
    </FormField>
    <FormField v-slot="{ id }" :label="t.agent" field="agent">
      <AgentSelect :id="id" v-model="draft.agent" :placeholder="draft.skill ? t.anyAgent : undefined" />
    </FormField>
  </FormDialog>
</template>

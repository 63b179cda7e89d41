<!-- Which calls a rule is about. -->
<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { computed } from 'vue'
import { api, everything } from '@/api'
import FormField from '@/common/FormField.vue'
import { useLoad } from '@/common/load'
import { useSkills } from '@/common/skills'
import TextField from '@/common/TextField.vue'
import { say, texts, type Pair } from '@/language'
import ChoiceSelect from '@/schema/ChoiceSelect.vue'
import FieldRow from '@/tasks/settings/FieldRow.vue'
import type { Place } from '../rules'
import type { TargetDraft } from './draft'
import NamesInput from './NamesInput.vue'
import NumberField from './NumberField.vue'
import RulePart from './RulePart.vue'

defineProps<{ field: string }>()
const target = defineModel<TargetDraft>({ required: true })

const t = texts({
  skills: ['Skills', '技能'],
  anySkill: ['Any skill', '任何技能'],
  skillsHelp: ['Choose skills, or type a pattern such as file.*', '选择技能，或输入 file.* 这样的匹配式'],
  writes: ['Only calls that change or send something', '仅限会修改或发送内容的调用'],
  reach: ['Where the call goes', '调用的对象'],
  except: ['Except', '例外'],
  exceptSkills: ['Except these skills', '例外的技能'],
  none: ['None', '无'],
  argument: ['Only calls with a certain argument', '仅限带有特定参数的调用'],
  name: ['Argument', '参数名'],
  anyArgument: ['Any argument', '任一参数'],
  contains: ['Contains one of the words', '含有其中任一词语'],
  above: ['Or is a number above', '或数值大于'],
})
const reaches = texts({
  skill: ['Anywhere', '不限'],
  host: ['Certain hosts', '指定主机'],
  path: ['Certain files or folders', '指定文件或文件夹'],
  connection: ['Certain connections', '指定连接'],
})
const PLACES: Record<Place, [label: Pair, help: Pair]> = {
  host: [
    ['Hosts', '主机'],
    ['Such as example.com or 10.0.0.0/8. * is every host.', '如 example.com 或 10.0.0.0/8；* 表示所有主机。'],
  ],
  path: [
    ['Files or folders', '文件或文件夹'],
    ['A folder includes all that is in it. * stands for any text.', '文件夹包括其中的全部内容；* 代表任意文字。'],
  ],
  connection: [
    ['Connections', '连接'],
    ['* stands for any text.', '* 代表任意文字。'],
  ],
}

const { load, titleOf } = useSkills()
const connections = useLoad(() => everything((query) => api.get('/connections', { params: { query } })))
const options = computed(() => ({
  skill: load.data?.map(({ name }) => ({ value: name, label: `${titleOf(name)} · ${name}` })),
  connection: connections.data?.map(({ name }) => ({ value: name, label: name })),
  host: undefined,
  path: undefined,
}))
</script>

<template>
  <NamesInput
    v-model="target.skill"
    :field="`${field}.skill`"
    :label="t.skills"
    :help="t.skillsHelp"
    :placeholder="t.anySkill"
    :options="options.skill"
  />
  <FieldRow>
    <FormField v-slot="{ id }" :label="t.reach">
      <ChoiceSelect
        :id="id"
        v-model:value="target.place"
        :options="Object.entries(reaches).map(([value, label]) => ({ value, label }))"
      />
    </FormField>
    <NamesInput
      v-if="target.place !== 'skill'"
      v-model="target.names[target.place]"
      :field="`${field}.${target.place}`"
      :label="say(PLACES[target.place][0])"
      :help="say(PLACES[target.place][1])"
      :options="options[target.place]"
    />
    <NamesInput
      v-model="target.except[target.place]"
      :field="`${field}.except`"
      :label="target.place === 'skill' ? t.exceptSkills : t.except"
      :placeholder="t.none"
      :options="options[target.place]"
    />
  </FieldRow>
  <NCheckbox v-model:checked="target.writes">{{ t.writes }}</NCheckbox>
  <RulePart v-model="target.hasArgument" :title="t.argument" :field="`${field}.argument`">
    <FieldRow>
      <TextField
        v-model="target.argument.name"
        :field="`${field}.argument.name`"
        :label="t.name"
        :placeholder="t.anyArgument"
      />
      <NamesInput v-model="target.argument.contains" :field="`${field}.argument.contains`" :label="t.contains" />
      <NumberField v-model="target.argument.above" :field="`${field}.argument.above`" :label="t.above" />
    </FieldRow>
  </RulePart>
</template>

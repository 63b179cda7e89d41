<script setup lang="ts">
import { NCheckbox, NCheckboxGroup, NInput, NRadio, NRadioGroup } from 'naive-ui'
import { computed, useId } from 'vue'
import FormField from '@/common/FormField.vue'
import { groupNames } from '@/common/skills'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import FoldedFields from '@/schema/FoldedFields.vue'
import { keyOf } from '@/tasks/keyOf'
import ChoiceField from '@/tasks/settings/ChoiceField.vue'
import FieldRow from '@/tasks/settings/FieldRow.vue'
import IconField from './IconField.vue'
import { roleNames, type SoulParts } from './soul'

const parts = defineModel<SoulParts>({ required: true })

const t = texts({
  nameExample: ['Such as: Equipment analyst', '例如：设备分析员'],
  soul: ['Standing instructions', '角色设定'],
  soulHelp: ['The model reads this before every message.', '模型在处理每条消息之前都会先读到。'],
  soulExample: [
    'Such as: You watch over our equipment. Look up figures before you answer, and put the conclusion first.',
    '例如：你负责监测厂里的设备。回答之前先查数据，先说结论，再列依据。',
  ],
  more: ['Role, duties and boundaries', '角色、职责与边界'],
  optional: ['All optional', '均为选填'],
  code: ['Code name', '代号'],
  codeExample: ['Such as: Hawkeye', '例如：鹰眼'],
  role: ['Role type', '角色类型'],
  noRole: ['None', '不指定'],
  duties: ['Duties', '主要职责'],
  dutiesExample: ['Such as: Find unusual readings, and write the daily report.', '例如：发现异常读数，撰写设备日报。'],
  boundaries: ['Boundaries', '能力边界'],
  boundariesExample: ['Such as: It gives no advice on repairs.', '例如：不提供维修建议。'],
  boundariesHelp: [
    'The model is told these. What must never happen belongs in an enforced rule.',
    '这些只是告诉模型的话。绝不允许发生的事，请写成强制执行的规则。',
  ],
  style: ['Style', '交互风格'],
  styleExample: ['Such as: Brief, with the conclusion first.', '例如：简洁，先说结论。'],
  categories: ['Skill categories', '技能类别'],
  categoriesHelp: [
    'A skill of any other category is refused, even if it is ticked.',
    '其他类别的技能即使已勾选，也不能使用。',
  ],
  all: ['Any', '不限'],
  some: ['Only these', '仅限所选'],
})
const ALL_GROUPS = Object.keys(groupNames) as (keyof typeof groupNames)[]

const name = keyOf(parts, 'name', '')
const soul = keyOf(parts, 'soul', '')
const codeName = keyOf(parts, 'code_name', '')
const icon = keyOf(parts, 'icon', '')
const role = keyOf(parts, 'role', null)
const duties = keyOf(parts, 'duties', '')
const boundaries = keyOf(parts, 'boundaries', '')
const style = keyOf(parts, 'style', '')
const categories = keyOf(parts, 'categories', null)

const group = useId()
const isDetailed = computed(() =>
  [codeName, icon, role, duties, boundaries, style, categories].some(({ value }) => value),
)
const startsOpen = isDetailed.value
const summary = computed(() =>
  isDetailed.value
    ? [codeName.value, role.value && roleNames[role.value], duties.value].filter(Boolean).join(' · ')
    : t.optional,
)
</script>

<template>
  <TextField v-model="name" field="name" required :label="words.name" :placeholder="t.nameExample" />
  <FormField v-slot="{ id }" field="soul" :label="t.soul" :help="t.soulHelp">
    <NInput
      v-model:value="soul"
      type="textarea"
      :autosize="{ minRows: 5, maxRows: 18 }"
      :placeholder="t.soulExample"
      :input-props="{ id }"
    />
  </FormField>
  <FoldedFields :title="t.more" :summary="summary" :open="startsOpen">
    <FieldRow>
      <ChoiceField v-model="role" field="role" :label="t.role" :names="roleNames" :placeholder="t.noRole" clearable />
      <TextField v-model="codeName" field="code_name" :label="t.code" :placeholder="t.codeExample" />
    </FieldRow>
    <IconField v-model="icon" />
    <TextField v-model="duties" field="duties" type="textarea" :label="t.duties" :placeholder="t.dutiesExample" />
    <TextField
      v-model="boundaries"
      field="boundaries"
      type="textarea"
      :label="t.boundaries"
      :placeholder="t.boundariesExample"
      :help="t.boundariesHelp"
    />
    <TextField v-model="style" field="style" type="textarea" :label="t.style" :placeholder="t.styleExample" />
    <FormField field="categories" :label="t.categories" :help="categories ? t.categoriesHelp : undefined">
      <template #aside>
        <NRadioGroup
          size="small"
          :name="group"
          :value="!!categories"
          @update:value="categories = $event ? ALL_GROUPS : null"
        >
          <NRadio :value="false">{{ t.all }}</NRadio>
          <NRadio :value="true">{{ t.some }}</NRadio>
        </NRadioGroup>
      </template>
      <NCheckboxGroup
        v-if="categories"
        class="row wrap"
        :value="categories"
        @update:value="(ticked) => (categories = ALL_GROUPS.filter((each) => ticked.includes(each)))"
      >
        <NCheckbox v-for="each in ALL_GROUPS" :key="each" :value="each" :label="groupNames[each]" />
      </NCheckboxGroup>
    </FormField>
  </FoldedFields>
</template>

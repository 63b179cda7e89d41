<!-- What a later version changes, and the consent that it needs. -->
<script setup lang="ts">
import { NAlert, NCheckbox } from 'naive-ui'
import type { Schemas, TaskDocument } from '@/api/types'
import FormField from '@/common/FormField.vue'
import { texts } from '@/language'
import RightList from '../RightList.vue'
import { describePlace, type Slot } from '../slots'
import SunkenBox from '../SunkenBox.vue'
import { updateWords } from './consent'

/** `slots` are those that it will have. */
defineProps<{ update: Schemas['TemplateUpdate']; slots: Slot[]; task?: TaskDocument }>()
const consent = defineModel<boolean>('consent')
const overwrite = defineModel<boolean>('overwrite')

const t = texts({
  newRights: ['What it will newly touch', '新增的访问范围'],
  sameRights: ['It touches nothing that you have not already agreed to.', '没有超出你已同意的访问范围。'],
  consent: ['I agree to these new rights', '我同意这些新增的权限'],
  kept: ['Your own edits are kept.', '你自己的修改会保留。'],
  conflicts: ['You and the author have both changed:', '你和作者都修改过：'],
  overwrite: ['Take the author’s version of these', '这些地方改用作者的版本'],
})
</script>

<template>
  <FormField v-if="update.note" :label="updateWords.note">
    <p class="note">{{ update.note }}</p>
  </FormField>
  <FormField v-if="update.new_rights.length" :label="t.newRights" field="consent">
    <SunkenBox><RightList :rights="update.new_rights" :slots="slots" :label="t.newRights" /></SunkenBox>
    <NCheckbox v-model:checked="consent" class="tick">{{ t.consent }}</NCheckbox>
  </FormField>
  <p v-else class="muted">{{ t.sameRights }}</p>
  <FormField v-if="update.conflicts.length" field="overwrite">
    <NAlert type="warning">
      <p>{{ t.conflicts }}</p>
      <p v-for="field in update.conflicts" :key="field" class="small">{{ describePlace(field, { task, slots }) }}</p>
    </NAlert>
    <NCheckbox v-model:checked="overwrite" class="tick">{{ t.overwrite }}</NCheckbox>
  </FormField>
  <p v-else-if="update.edited" class="muted">{{ t.kept }}</p>
</template>

<style scoped>
.note {
  white-space: pre-line;
}
.tick {
  margin-top: 6px;
}
</style>

<script setup lang="ts">
import { NInput } from 'naive-ui'
import { computed, ref } from 'vue'
import { api } from '@/api'
import { user } from '@/api/login'
import { useFeedback } from '@/common/feedback'
import FormField from '@/common/FormField.vue'
import SaveBar from '@/common/SaveBar.vue'
import SettingRow from '@/common/SettingRow.vue'
import SubmitForm from '@/common/SubmitForm.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import { refreshSpaces } from '@/shell/spaces'
import LevelField from '../LevelField.vue'
import { teamWords, type Team } from '../teams'

const props = defineProps<{ team: Team }>()
const emit = defineEmits<{ saved: [] }>()

const t = texts({
  nameHelp: ['The server’s admins see it too, even from outside the team.', '系统管理员即使不是成员也能看到团队名称。'],
  descriptionHelp: ['Shown at the head of this page.', '显示在本页顶部。'],
  levelHelp: [
    'Only users cleared for it can be members, and nothing leaves for a lower level without an admin’s approval. Lowering it needs such an approval too.',
    '只有达到该密级的用户才能成为成员；内容流向更低密级须经管理员审批，降低团队密级同样需要审批。',
  ],
  uncleared: ['You have no clearance. The server’s admins can give you one.', '你还没有密级，可请系统管理员为你设置。'],
})

const { success } = useFeedback()
const fieldsOf = ({ name, description, level }: Team) => ({ name, description: description ?? '', level })
const [saved, form] = [ref(fieldsOf(props.team)), ref(fieldsOf(props.team))]

/** Only these are sent, so that another admin's change to the rest is kept. */
const changes = computed(() =>
  Object.entries(form.value).filter(([key, value]) => value !== saved.value[key as keyof typeof saved.value]),
)

async function save() {
  const body = Object.fromEntries(changes.value)
  const team = await api.patch('/teams/{id}', { params: { path: { id: props.team.id } }, body })
  ;[saved.value, form.value] = [fieldsOf(team), fieldsOf(team)]
  success(words.saved)
  emit('saved')
  await refreshSpaces()
}
</script>

<template>
  <SubmitForm :send="save" :field-of="{ name_taken: 'name', not_cleared: 'level' }">
    <SettingRow :title="words.name" :explanation="t.nameHelp">
      <FormField field="name"
        ><NInput v-model:value="form.name" placeholder="" :input-props="{ 'aria-label': words.name }"
      /></FormField>
    </SettingRow>
    <SettingRow :title="teamWords.description" :explanation="t.descriptionHelp">
      <FormField field="description">
        <NInput
          v-model:value="form.description"
          type="textarea"
          placeholder=""
          :autosize="{ minRows: 2, maxRows: 8 }"
          :input-props="{ 'aria-label': teamWords.description }"
        />
      </FormField>
    </SettingRow>
    <SettingRow :title="teamWords.level" :explanation="t.levelHelp">
      <LevelField v-if="user?.clearance" v-model="form.level" :up-to="user.clearance" field="level" />
      <p v-else class="muted">{{ t.uncleared }}</p>
    </SettingRow>
    <template #actions="{ isBusy }"><SaveBar :is-busy="isBusy" :is-changed="changes.length > 0" /></template>
  </SubmitForm>
</template>

<!-- For a team's admins. It shows nothing on a server that has neither a directory nor a provider. -->
<script setup lang="ts">
import { X } from '@lucide/vue'
import { NAlert, NInput, NSelect } from 'naive-ui'
import { computed, ref, watch } from 'vue'
import { api } from '@/api'
import { copyJson, writeJson } from '@/api/json'
import type { Schemas } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import FormField from '@/common/FormField.vue'
import IconButton from '@/common/IconButton.vue'
import { useLoad } from '@/common/load'
import PanelCard from '@/common/PanelCard.vue'
import SaveBar from '@/common/SaveBar.vue'
import SubmitForm from '@/common/SubmitForm.vue'
import AddButton from '@/configuration/AddButton.vue'
import { texts } from '@/language'
import { teamRoleNames, words } from '@/language/words'
import { viaNames } from './words'

const props = defineProps<{ team: string }>()

const t = texts({
  title: ['Groups that join by themselves', '自动加入的用户组'],
  help: [
    'People in these groups of your organisation join when they log in, and leave when they leave the group. Those whom you added yourself are not affected.',
    '单位目录中这些用户组的成员登录后自动加入团队，离开用户组后自动退出。手动添加的成员不受影响。',
  ],
  changed: [
    'An administrator has set the directory or provider up differently. Nobody new joins through it until you save these groups again; do so only if you expected the change.',
    '系统管理员更改了目录或身份提供方的设置。重新保存之前，不会有新成员经此加入；请确认这次更改属实后再保存。',
  ],
  source: ['Source', '来源'],
  group: ['Group', '用户组'],
  role: ['Role', '角色'],
  add: ['Add a group', '添加用户组'],
})

const { success } = useFeedback()
const params = { path: { id: props.team } }
const saved = useLoad(() => api.get('/teams/{id}/groups', { params }))
const groups = ref<Schemas['TeamGroup'][]>([])
watch(
  () => saved.data,
  (data) => (groups.value = copyJson(data?.groups ?? [])),
)

const sources = computed(() => saved.data?.sources?.map((value) => ({ value, label: viaNames[value] })) ?? [])
const roles = computed(() => Object.entries(teamRoleNames).map(([value, label]) => ({ value, label })))
const isChanged = computed(() => writeJson(groups.value) !== writeJson(saved.data?.groups ?? []))

async function save() {
  saved.data = await api.put('/teams/{id}/groups', { params, body: { groups: groups.value } })
  success(words.saved)
}
</script>

<template>
  <PanelCard v-if="sources.length || saved.data?.groups.length" :title="t.title">
    <SubmitForm :send="save">
      <p class="small muted">{{ t.help }}</p>
      <NAlert v-if="saved.data?.needs_agreement" type="warning">{{ t.changed }}</NAlert>
      <FormField v-for="(group, index) in groups" :key="index" :field="`groups[${index}]`">
        <div class="row wrap">
          <NSelect
            v-model:value="group.via"
            filterable
            :options="sources"
            :input-props="{ 'aria-label': t.source }"
            style="width: 200px"
          />
          <NInput
            v-model:value="group.name"
            :placeholder="t.group"
            :input-props="{ 'aria-label': t.group }"
            style="flex: 1 1 160px; width: auto"
          />
          <NSelect
            v-model:value="group.role"
            filterable
            :options="roles"
            :input-props="{ 'aria-label': t.role }"
            style="width: 110px"
          />
          <IconButton :icon="X" :label="words.remove" @click="groups.splice(index, 1)" />
        </div>
      </FormField>
      <div v-if="sources[0]">
        <AddButton dashed @click="groups.push({ via: sources[0].value, name: '', role: 'viewer' })">{{
          t.add
        }}</AddButton>
      </div>
      <template #actions="{ isBusy }">
        <SaveBar :is-busy="isBusy" :is-changed="isChanged || !!saved.data?.needs_agreement" />
      </template>
    </SubmitForm>
  </PanelCard>
</template>
